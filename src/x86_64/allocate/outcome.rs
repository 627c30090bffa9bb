//! Writes what the scan decided into the plan: each value's location, the saves, and the copies between pieces.

use super::intervals::{Interval, Intervals};
use super::liveness::Liveness;
use crate::ir::{BlockId, InstId};
use crate::x86_64::machine::Reg;
use crate::x86_64::plan::{EdgeCopy, Function, Location, Order, Plan, Save, Timing, size_of_scalar};
use std::collections::BTreeMap;

pub struct Outcome<'a> {
    pub function: Function<'a>,
    pub liveness: &'a Liveness,
    pub intervals: &'a Intervals,
    /// By web, if it has been split: its intervals.
    pub pieces: &'a BTreeMap<usize, Vec<usize>>,
}

impl Outcome<'_> {
    pub fn record(&self, plan: &mut Plan) {
        let mut locations = self.place_intervals(plan);
        for (&web, pieces) in self.pieces {
            plan.splits.push(self.changes_of_place(pieces, &locations));
            locations[web] = Location::Split(plan.splits.len() as u32 - 1);
        }
        for (value, location) in plan.locations.iter_mut().enumerate() {
            if *location == Location::Pending {
                *location = locations[self.intervals.web_of(value)];
            }
        }
        let copies = self.copies_between_pieces(plan);
        plan.edges.add(copies);
    }

    /// Gives the location of each interval. All those of one web share a slot, which also serves their saves.
    fn place_intervals(&self, plan: &mut Plan) -> Vec<Location> {
        let mut slots: Vec<Option<i32>> = vec![None; self.intervals.all.len()];
        let place = |interval: &Interval| {
            let mut slot = |plan: &mut Plan| {
                *slots[interval.web].get_or_insert_with(|| plan.frame.new_slot(self.function, interval.value))
            };
            let Some(reg) = interval.register else {
                return if interval.ranges.is_empty() { Location::Unused } else { Location::Slot(slot(plan)) };
            };
            for (inst, timing) in saves_of(interval, reg, self.liveness, plan) {
                let (size, slot) = (size_of_scalar(self.function.type_at(interval.value)), slot(plan));
                plan.has_saves.insert(inst.index());
                plan.saves.push(Save { inst, reg, size, slot, timing });
            }
            Location::Register(reg)
        };
        let locations = self.intervals.all.iter().map(place).collect();
        plan.saves.sort_unstable_by_key(|save| (save.inst, save.reg as u8));
        locations
    }

    /// The location of a split web from each of some ranks of blocks on.
    fn changes_of_place(&self, pieces: &[usize], locations: &[Location]) -> Vec<(u32, Location)> {
        let starts = |&piece: &usize| {
            let ranks = self.intervals.all[piece].ranges.iter().map(|range| self.liveness.rank_at(range.start) as u32);
            ranks.zip(std::iter::repeat(locations[piece]))
        };
        let mut changes: Vec<_> = pieces.iter().flat_map(starts).collect();
        changes.sort_unstable_by_key(|change| change.0);
        changes.dedup_by_key(|change| change.1);
        changes
    }

    /// A copy for each edge on which a split value changes its location.
    fn copies_between_pieces(&self, plan: &Plan) -> Vec<EdgeCopy> {
        let mut copies = Vec::new();
        for index in (0..plan.locations.len()).filter(|&index| matches!(plan.locations[index], Location::Split(_))) {
            let value = self.function.value_at(index);
            // A value never changes, so a slot that its definition filled needs no second store.
            let first = self.liveness.definitions[index].map(|at| plan.location_in(index, at.block));
            for to in self.liveness.entered_by(index, plan) {
                let Order { cfg, loops, .. } = &plan.order;
                let crosses_loop =
                    |from: &&BlockId| loops.innermost(**from) != loops.innermost(to) && cfg.is_reachable(**from);
                for &from in cfg.predecessors(to).iter().filter(crosses_loop) {
                    let arrives = plan.location_in(index, to);
                    let is_there = matches!(arrives, Location::Slot(_)) && Some(arrives) == first;
                    if !is_there && plan.location_in(index, from) != arrives {
                        copies.push(EdgeCopy { from, to, destination: value, source: value });
                    }
                }
            }
        }
        copies
    }
}

/// When an interval's register must go to its slot and come back.
fn saves_of(interval: &Interval, reg: Reg, liveness: &Liveness, plan: &Plan) -> Vec<(InstId, Timing)> {
    let crossed = interval.ranges.iter().flat_map(|&range| &liveness.clobbers[liveness.clobbers_in(range)]);
    let destroying = crossed.filter(|clobber| clobber.regs.contains(reg));
    let frequency: f32 = destroying.clone().map(|clobber| plan.order.frequency(clobber.at.block)).sum();
    let is_stored_once = interval.only_definition.is_some_and(|block| plan.order.frequency(block) < frequency);
    let timing = if is_stored_once { Timing::After } else { Timing::Around };
    let first = is_stored_once.then_some((InstId::new(interval.value), Timing::OnDefinition));
    first.into_iter().chain(destroying.map(|clobber| (clobber.inst, timing))).collect()
}
