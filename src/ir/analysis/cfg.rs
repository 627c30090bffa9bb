//! The control-flow graph: the edges into and out of each block, and an order in which to visit the blocks.

use super::{Groups, refill};
use crate::ir::{BlockId, Body};
use std::ops::Range;

const UNREACHED: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Cfg {
    /// For each block, a range of `targets`.
    successors: Vec<Range<u32>>,
    targets: Vec<BlockId>,
    predecessors: Groups<BlockId>,
    reverse_postorder: Vec<BlockId>,
    /// For each block, its place in `reverse_postorder`.
    ranks: Vec<u32>,
    /// The depth-first tree: each block in the order of discovery, with its parent's place in this list.
    pub(super) preorder: Vec<(BlockId, u32)>,
    /// The path of the search: a place in `preorder`, and the edges still to follow from there.
    stack: Vec<(u32, Range<u32>)>,
}

impl Cfg {
    pub fn compute(&mut self, body: &Body) {
        refill(&mut self.successors, body.blocks.len(), 0..0);
        self.targets.clear();
        for &block in &body.layout {
            let start = self.targets.len() as u32;
            body.for_each_successor(block, |target| {
                self.targets.push(target);
                self.predecessors.add(target.index(), block);
            });
            self.successors[block.index()] = start..self.targets.len() as u32;
        }
        self.predecessors.finish(body.blocks.len());
        self.search(body.entry());
    }

    /// Follows each block's last edge first, so that the reverse postorder has `then` before `else`, and the body
    /// of a loop before its exit.
    fn search(&mut self, entry: BlockId) {
        refill(&mut self.ranks, self.successors.len(), UNREACHED);
        self.preorder.clear();
        self.reverse_postorder.clear();
        self.discover(entry, 0);
        while let Some((place, edges)) = self.stack.last_mut() {
            let place = *place;
            match edges.next_back().map(|edge| self.targets[edge as usize]) {
                Some(target) if self.ranks[target.index()] == UNREACHED => self.discover(target, place),
                Some(_) => {}
                None => {
                    self.reverse_postorder.push(self.preorder[place as usize].0);
                    self.stack.pop();
                }
            }
        }
        self.reverse_postorder.reverse();
        for (block, rank) in self.reverse_postorder.iter().zip(0..) {
            self.ranks[block.index()] = rank;
        }
    }

    #[inline]
    fn discover(&mut self, block: BlockId, parent: u32) {
        self.ranks[block.index()] = 0;
        self.stack.push((self.preorder.len() as u32, self.successors[block.index()].clone()));
        self.preorder.push((block, parent));
    }

    /// Drops the edges out of unreachable blocks, once those blocks have been deleted.
    pub fn forget_unreachable(&mut self) {
        self.predecessors.retain(|source| self.ranks[source.index()] != UNREACHED);
        let dead = self.successors.iter_mut().zip(&self.ranks).filter(|(_, rank)| **rank == UNREACHED);
        dead.for_each(|(edges, _)| *edges = 0..0);
    }

    /// How many block ids the body had, whether in the layout or not.
    pub fn block_count(&self) -> usize {
        self.successors.len()
    }

    /// The target of each edge that leaves `block`, with repeats.
    #[inline]
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        let range = &self.successors[block.index()];
        &self.targets[range.start as usize..range.end as usize]
    }

    /// The source of each edge into `block`, in layout order, with repeats. Unreachable sources are included.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    /// The reachable blocks. Each comes after its predecessors, but for those that close a cycle.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.reverse_postorder
    }

    /// The place of a block in the reverse postorder; `u32::MAX` if it is unreachable.
    #[inline]
    pub fn rank(&self, block: BlockId) -> u32 {
        self.ranks[block.index()]
    }

    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank(block) != UNREACHED
    }
}
