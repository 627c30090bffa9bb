//! Numbers the instructions in the order of their blocks, and finds the ranges in which each value is live.
//!
//! Each value is traced back from its uses to its definition, so the result is exact, holes included. That can take
//! time proportional to values times blocks, so there is a budget, and a function that exceeds it is given up.

use crate::ir::analysis::{Groups, Marks, refill};
use crate::ir::{BlockId, InstId};
use crate::x86_64::machine::RegSet;
use crate::x86_64::plan::{Function, Location, Plan, clobbers};
use smallvec::SmallVec;

/// An instruction at position `p` reads at `p`, destroys registers at `p + 1` and writes its result at `p + 2`.
pub const STEP: u32 = 4;
const DESTROYS: u32 = 1;
const WRITES: u32 = 2;

/// How many live blocks may be visited for each instruction, and for any function.
const BUDGET: (usize, usize) = (64, 200_000);

/// Half-open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub start: u32,
    pub end: u32,
}

pub type Ranges = SmallVec<[Range; 2]>;

/// A place where a value is read or written.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub block: BlockId,
    pub position: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Clobber {
    pub at: Touch,
    pub inst: InstId,
    pub regs: RegSet,
}

#[derive(Default)]
pub struct Liveness {
    /// The first position of each block, by its rank, and then the end of the last.
    pub block_starts: Vec<u32>,
    /// In the order of their positions.
    pub clobbers: Vec<Clobber>,
    /// These are by value.
    pub definitions: Vec<Option<Touch>>,
    pub uses: Groups<Touch>,
    pub ranges: Groups<Range>,
    /// By rank, as are the rest: the ranks of a block's reachable predecessors.
    predecessors: Groups<u32>,
    /// The blocks that the value being traced enters, and a bit for each that it leaves.
    entered: Marks,
    left: Vec<u64>,
    worklist: Vec<u32>,
    pieces: Ranges,
}

impl Liveness {
    /// Returns whether the budget was enough.
    pub fn compute(&mut self, function: Function, plan: &Plan) -> bool {
        self.number(function, plan);
        let mut budget = BUDGET.0 * function.body.insts.len() + BUDGET.1;
        let mut pending = (0..function.value_count()).filter(|&value| plan.locations[value] == Location::Pending);
        let is_complete = pending.all(|value| {
            let work = self.trace(plan, value);
            budget = budget.saturating_sub(work);
            budget > 0
        });
        self.ranges.finish(function.value_count());
        is_complete
    }

    fn number(&mut self, function: Function, plan: &Plan) {
        let body = function.body;
        self.block_starts.clear();
        self.clobbers.clear();
        refill(&mut self.definitions, body.insts.len(), None);
        self.definitions.resize(function.value_count(), Some(Touch { block: body.entry(), position: 0 }));
        let mut position = 0;
        for &block in &plan.order.blocks {
            let start = position;
            self.block_starts.push(start);
            for &source in
                plan.order.cfg.predecessors(block).iter().filter(|&&source| plan.order.cfg.is_reachable(source))
            {
                self.predecessors.add(plan.order.rank(block) as usize, plan.order.rank(source));
            }
            for phi in body.phis(block) {
                self.definitions[phi.index()] = Some(Touch { block, position: start });
            }
            for inst in plan.emitted.of(block) {
                position += STEP;
                self.note_instruction(function, plan, inst, Touch { block, position });
            }
            position += STEP;
            for copy in plan.edges.leaving(block) {
                let at_end = Touch { block, position: position - 1 };
                plan.for_each_input_of(function, copy.source, &mut |value| self.uses.add(value, at_end));
            }
        }
        self.block_starts.push(position);
        self.uses.finish(function.value_count());
        self.predecessors.finish(plan.order.blocks.len());
        refill(&mut self.left, plan.order.blocks.len().div_ceil(64), 0);
    }

    fn note_instruction(&mut self, function: Function, plan: &Plan, inst: InstId, at: Touch) {
        plan.for_each_input(function, inst, &mut |value| self.uses.add(value, at));
        self.definitions[inst.index()] = Some(Touch { position: at.position + WRITES, ..at });
        let regs = clobbers(function, inst);
        if !regs.is_empty() {
            self.clobbers.push(Clobber { at: Touch { position: at.position + DESTROYS, ..at }, inst, regs });
        }
    }

    /// Finds the ranges of one value, and returns how much work that was.
    fn trace(&mut self, plan: &Plan, value: usize) -> usize {
        let Some(definition) = self.definitions[value] else { return 0 };
        let uses = &self.uses[value];
        if uses.iter().all(|used| used.block == definition.block) {
            let last = uses.last().unwrap_or(&definition).position;
            self.ranges.add(value, Range { start: definition.position, end: last + 1 });
            return 0;
        }
        let home = plan.order.rank(definition.block);
        let start_in = |rank: u32| if rank == home { definition.position } else { self.block_starts[rank as usize] };
        self.entered.reset(plan.order.blocks.len());
        self.entered.insert(home as usize);
        for used in uses {
            let rank = plan.order.rank(used.block);
            self.pieces.push(Range { start: start_in(rank), end: used.position + 1 });
            self.worklist.extend(self.entered.insert(rank as usize).then_some(rank));
        }
        let (mut work, mut lowest, mut highest) = (0, home, home);
        while let Some(rank) = self.worklist.pop() {
            for &source in &self.predecessors[rank as usize] {
                (work, lowest, highest) = (work + 1, lowest.min(source), highest.max(source));
                self.left[source as usize / 64] |= 1 << (source % 64);
                self.worklist.extend(self.entered.insert(source as usize).then_some(source));
            }
        }
        for word in lowest / 64..=highest / 64 {
            let mut bits = std::mem::take(&mut self.left[word as usize]);
            while bits != 0 {
                let rank = 64 * word + bits.trailing_zeros();
                push_joined(
                    &mut self.pieces,
                    Range { start: start_in(rank), end: self.block_starts[rank as usize + 1] },
                );
                bits &= bits - 1;
            }
        }
        // These are two sorted runs, which a stable sort just merges.
        self.pieces.sort();
        self.pieces.dedup_by(join);
        self.pieces.drain(..).for_each(|range| self.ranges.add(value, range));
        work + (highest - lowest) as usize / 64
    }

    /// The blocks that a value enters from their predecessors.
    pub fn entered_by<'a>(&'a self, value: usize, plan: &'a Plan) -> impl Iterator<Item = BlockId> + 'a {
        let ranks = self.ranges[value].iter().flat_map(|range| self.rank_at(range.start)..=self.rank_at(range.end - 1));
        let home = self.definitions[value].map(|at| at.block);
        ranks.map(|rank| plan.order.blocks[rank]).filter(move |&block| Some(block) != home)
    }

    /// The rank of the block that holds a position.
    pub fn rank_at(&self, position: u32) -> usize {
        self.block_starts.partition_point(|&start| start <= position) - 1
    }

    /// Which of `clobbers` fall inside a range.
    pub fn clobbers_in(&self, range: Range) -> std::ops::Range<usize> {
        let before = |position: u32| self.clobbers.partition_point(|clobber| clobber.at.position < position);
        before(range.start)..before(range.end)
    }
}

/// Extends `earlier` over `later` if the two touch, for `dedup_by`.
pub fn join(later: &mut Range, earlier: &mut Range) -> bool {
    let touches = later.start <= earlier.end;
    if touches {
        earlier.end = earlier.end.max(later.end);
    }
    touches
}

/// Adds a range, as part of the last if it starts where that ends.
#[inline]
pub fn push_joined(ranges: &mut Ranges, range: Range) {
    match ranges.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => ranges.push(range),
    }
}

impl Range {
    pub fn at(position: u32) -> Range {
        Range { start: position, end: position + 1 }
    }
}
