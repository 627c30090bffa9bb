//! Dominance frontiers: the joins where a block's dominance ends, which is where its definitions need phis.
//!
//! Listing every block's frontier takes quadratic space on a ladder of `goto`s, so they are found on demand.
//! The edges into joins are sorted by their sources' places in the dominator tree's preorder, which makes those
//! that leave a subtree adjacent. Each edge has a key: the place of the join's previous source, or for the first,
//! of the join's immediate dominator. A join is in the frontier of a block exactly when one of its edges starts in
//! the block's subtree and has a key before that subtree. A tree of minimum keys finds each such edge in O(log E).

use super::{Cfg, Dominators, Marks, refill};
use crate::ir::BlockId;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Frontiers {
    /// The target and key of each edge into a join.
    edges: Vec<(BlockId, u32)>,
    /// For each place in the preorder, and one more, where its edges begin.
    first_edges: Vec<u32>,
    /// A complete binary tree with its root at 1, the keys as leaves, and the least key below in each other node.
    minima: Vec<u32>,
    /// By block: the place of its latest source.
    latest_sources: Vec<u32>,
    /// The entries of `minima` that the current query changed, with their old values.
    undo: Vec<(usize, u32)>,
    found: Marks,
    frontier: Vec<BlockId>,
}

impl Frontiers {
    pub fn compute(&mut self, cfg: &Cfg, dominators: &Dominators) {
        refill(&mut self.latest_sources, cfg.block_count(), 0);
        self.edges.clear();
        self.first_edges.clear();
        for (&source, place) in dominators.preorder().iter().zip(0..) {
            self.first_edges.push(self.edges.len() as u32);
            for &join in cfg.successors(source) {
                let Some(parent) = dominators.immediate(join).filter(|&parent| parent != source) else { continue };
                let previous = std::mem::replace(&mut self.latest_sources[join.index()], place);
                self.edges.push((join, previous.max(dominators.subtree(parent).start)));
            }
        }
        self.first_edges.push(self.edges.len() as u32);

        let leaves = self.edges.len().next_power_of_two();
        refill(&mut self.minima, 2 * leaves, u32::MAX);
        self.minima[leaves..].iter_mut().zip(&self.edges).for_each(|(leaf, edge)| *leaf = edge.1);
        for node in (1..leaves).rev() {
            self.minima[node] = self.minima[2 * node].min(self.minima[2 * node + 1]);
        }
    }

    /// Finds the frontiers of some reachable blocks, the frontiers of those, and so on, but only through the blocks
    /// that `matters` accepts. Gives up, and returns false, once it has found more than `limit`.
    pub fn iterate(
        &mut self,
        dominators: &Dominators,
        blocks: impl Iterator<Item = BlockId>,
        limit: usize,
        matters: impl Fn(BlockId) -> bool,
    ) -> bool {
        self.frontier.clear();
        self.found.reset(self.latest_sources.len());
        blocks.for_each(|block| self.add_frontier(dominators.subtree(block)));
        let mut next = 0;
        while let Some(&block) = self.frontier.get(next).filter(|_| self.frontier.len() <= limit) {
            if matters(block) {
                self.add_frontier(dominators.subtree(block));
            }
            next += 1;
        }
        for (node, key) in self.undo.drain(..).rev() {
            self.minima[node] = key;
        }
        let is_complete = self.frontier.len() <= limit;
        self.frontier.retain(|&block| matters(block));
        is_complete
    }

    /// What [`Frontiers::iterate`] found, each block once.
    pub fn result(&self) -> &[BlockId] {
        &self.frontier
    }

    /// Covers the subtree's edges with the fewest nodes of `minima`, and searches each.
    fn add_frontier(&mut self, subtree: Range<u32>) {
        let leaf = |place: u32| self.minima.len() / 2 + self.first_edges[place as usize] as usize;
        let (mut low, mut high) = (leaf(subtree.start), leaf(subtree.end));
        while low < high {
            if low % 2 == 1 {
                self.take_edges(low, subtree.start);
            }
            if high % 2 == 1 {
                self.take_edges(high - 1, subtree.start);
            }
            (low, high) = (low.div_ceil(2), high / 2);
        }
    }

    /// Adds the targets of the edges under `node` with keys below `limit`, and hides those edges for the rest of
    /// the query. The nodes above keep a key that is too low, which costs a step and no more.
    fn take_edges(&mut self, node: usize, limit: u32) {
        if self.minima[node] >= limit {
            return;
        }
        self.undo.push((node, self.minima[node]));
        if let Some(edge) = node.checked_sub(self.minima.len() / 2) {
            let join = self.edges[edge].0;
            if self.found.insert(join.index()) {
                self.frontier.push(join);
            }
            self.minima[node] = u32::MAX;
        } else {
            self.take_edges(2 * node, limit);
            self.take_edges(2 * node + 1, limit);
            self.minima[node] = self.minima[2 * node].min(self.minima[2 * node + 1]);
        }
    }
}
