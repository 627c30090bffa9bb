//! Finds the blocks where a variable may need a phi: the iterated dominance frontier of its assignments.
//!
//! In a ladder of branches that frontier is the rest of the function, even for a variable that lives for two blocks.
//! Following it only where the variable is live cures that, but liveness is costly for one that lives long. So the
//! two searches take turns, on a growing budget, and a variable costs about as much as the cheaper one.

use super::Flow;
use crate::ir::analysis::{Frontiers, Marks};
use crate::ir::*;

const FIRST_BUDGET: usize = 24;
const BUDGET_GROWTH: usize = 4;

#[derive(Default)]
pub struct Joins {
    frontiers: Frontiers,
    assigned: Marks,
    /// The blocks at whose start the variable is live.
    live: Marks,
    worklist: Vec<BlockId>,
}

impl Joins {
    /// `flow` must have dominators.
    pub fn prepare(&mut self, flow: &Flow) {
        self.frontiers.compute(&flow.cfg, &flow.dominators);
    }

    /// `readers` are the blocks that need the value with which they start.
    pub fn find(
        &mut self,
        flow: &Flow,
        assignments: impl Iterator<Item = BlockId> + Clone,
        readers: impl Iterator<Item = BlockId> + Clone,
    ) -> &[BlockId] {
        let mut budget = FIRST_BUDGET + assignments.size_hint().0 + readers.size_hint().0;
        while !self.frontiers.iterate(&flow.dominators, assignments.clone(), budget, |_| true) {
            budget *= BUDGET_GROWTH;
            if self.find_live(flow, assignments.clone(), readers.clone(), budget) {
                self.frontiers
                    .iterate(&flow.dominators, assignments, usize::MAX, |join| self.live.contains(join.index()));
                break;
            }
        }
        self.frontiers.result()
    }

    /// Walks back from the readers to the assignments. Gives up, and returns false, after `budget` edges.
    fn find_live(
        &mut self,
        flow: &Flow,
        assignments: impl Iterator<Item = BlockId>,
        readers: impl Iterator<Item = BlockId>,
        mut budget: usize,
    ) -> bool {
        self.assigned.reset(flow.cfg.block_count());
        self.live.reset(flow.cfg.block_count());
        assignments.for_each(|block| _ = self.assigned.insert(block.index()));
        self.worklist.clear();
        self.worklist.extend(readers.filter(|block| self.live.insert(block.index())));
        while let Some(block) = self.worklist.pop() {
            let sources = flow.cfg.predecessors(block);
            let Some(remaining) = budget.checked_sub(sources.len()) else { return false };
            budget = remaining;
            let is_new =
                |source: &&BlockId| !self.assigned.contains(source.index()) && self.live.insert(source.index());
            self.worklist.extend(sources.iter().filter(is_new));
        }
        true
    }
}
