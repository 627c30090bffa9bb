//! Cuts an interval at the edges of loops.
//!
//! A value that cannot keep one register for its whole life may still have one inside a loop that uses it, or outside
//! a loop that does not. Each piece is charged for the loads and stores at its edges.

use super::intervals::Interval;
use super::liveness::{Liveness, Range, push_joined};
use crate::ir::BlockId;
use crate::ir::analysis::{LoopId, Loops};
use crate::x86_64::plan::Plan;
use std::collections::BTreeMap;

/// Each level of a nest is split in turn, so its depth multiplies the work.
const MAX_LOOP_DEPTH: u32 = 12;

/// Gives a piece for each outermost loop inside the interval's region, and one for the rest.
pub fn split_at_loops(interval: &Interval, plan: &Plan, liveness: &Liveness) -> Option<Vec<Interval>> {
    let loops = &plan.order.loops;
    if interval.is_remainder || loops.is_empty() {
        return None;
    }
    let mut pieces: BTreeMap<Option<LoopId>, Interval> = BTreeMap::new();
    for range in &interval.ranges {
        let (mut start, mut rank) = (range.start, liveness.rank_at(range.start));
        while start < range.end {
            let inner = loop_inside(loops, interval.region, plan.order.blocks[rank])?;
            rank = plan.order.next_in_other_loop(rank);
            let end = range.end.min(liveness.block_starts[rank]);
            push_joined(&mut pieces.entry(inner).or_default().ranges, Range { start, end });
            start = end;
        }
    }
    if pieces.keys().all(Option::is_none) {
        return None;
    }
    for &touch in &interval.touches {
        pieces.get_mut(&loop_inside(loops, interval.region, touch.block)?)?.touches.push(touch);
    }
    let is_cut = pieces.len() > 1;
    let crossing = |id: LoopId| if is_cut { plan.order.entry_frequency(loops[id].header) } else { 0.0 };
    let all_crossings: f32 = pieces.keys().flatten().map(|&id| crossing(id)).sum();
    let finish = |(inner, piece): (Option<LoopId>, Interval)| {
        let mut piece = Interval {
            web: interval.web,
            value: interval.value,
            region: inner.or(interval.region),
            is_remainder: inner.is_none(),
            ..piece
        };
        piece.weigh(plan);
        piece.weight -= inner.map_or(2.0 * all_crossings, crossing);
        piece
    };
    Some(pieces.into_iter().map(finish).collect())
}

/// The outermost loop inside `region` that holds `block`, if one does. `None` if the nest is too deep to search.
fn loop_inside(loops: &Loops, region: Option<LoopId>, block: BlockId) -> Option<Option<LoopId>> {
    let nest = std::iter::successors(loops.innermost(block), |&id| loops[id].parent);
    (loops.depth(block) <= MAX_LOOP_DEPTH).then(|| nest.take_while(|&id| Some(id) != region).last())
}
