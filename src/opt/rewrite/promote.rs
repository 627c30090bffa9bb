//! Replaces the loads of one place in memory by the values that were stored there.

use super::{Flow, SsaBuilder, Substitution};
use crate::ir::*;

pub struct Promoter<'a> {
    flow: &'a Flow,
    ssa: SsaBuilder<'a>,
    substitution: Substitution,
    /// The last value stored in each block that has a store.
    assignments: Vec<(BlockId, Value)>,
    /// The loads that have no store before them in their block.
    exposed: Vec<(BlockId, InstId)>,
}

impl<'a> Promoter<'a> {
    /// `flow` must have dominators.
    pub fn new(body: &Body, flow: &'a Flow) -> Self {
        let (ssa, substitution) = (SsaBuilder::new(flow), Substitution::new(body));
        Promoter { flow, ssa, substitution, assignments: Vec::new(), exposed: Vec::new() }
    }

    /// Deletes the loads among `accesses`, which are all that read and write the place, in order within each block.
    /// `initial` is its value at the end of a block that has none of them. Phis are named after `origin`.
    pub fn promote(
        &mut self,
        body: &mut Body,
        origin: Origin,
        initial: Option<(BlockId, Value)>,
        accesses: &[(BlockId, InstId)],
    ) {
        self.assignments.clear();
        self.assignments.extend(initial);
        self.exposed.clear();
        for run in accesses.chunk_by(|first, second| first.0 == second.0) {
            self.promote_within_block(body, run);
        }
        let Some(&(_, first_load)) = self.exposed.first() else { return };
        let precedes_all =
            |home| self.exposed.iter().all(|&(block, _)| block != home && self.flow.dominators.dominates(home, block));
        // Most variables are assigned once, and need no search for phis.
        let only_value = match self.assignments[..] {
            [(home, value)] if precedes_all(home) => Some(value),
            _ => None,
        };
        if only_value.is_none() {
            self.ssa.define(body[first_load].ty, origin, &self.assignments, self.exposed.iter().map(|load| load.0));
        }
        for &(block, load) in &self.exposed {
            let value = only_value.unwrap_or_else(|| self.ssa.at_start(body, block));
            self.substitution.replace(body, load, value);
        }
    }

    fn promote_within_block(&mut self, body: &mut Body, accesses: &[(BlockId, InstId)]) {
        let mut current = None;
        for &(block, inst) in accesses {
            match (body[inst].op, current) {
                (Op::Store { value, .. }, _) => current = Some((block, value)),
                (_, Some((_, value))) => self.substitution.replace(body, inst, value),
                (_, None) => self.exposed.push((block, inst)),
            }
        }
        self.assignments.extend(current);
    }

    /// Places the phis, and takes every deleted instruction out of its block.
    pub fn finish(self, body: &mut Body) {
        self.ssa.finish(body);
        self.substitution.apply(body);
    }
}
