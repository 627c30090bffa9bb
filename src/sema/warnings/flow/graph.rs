//! The edges of a flow graph, grouped by the block that they leave or enter.

use super::{Block, Edge};

pub struct Graph<'f> {
    edges: &'f [Edge],
    outgoing: Chains,
    incoming: Chains,
}

/// A linked list of edges for each block.
struct Chains {
    first: Vec<Option<u32>>,
    next: Vec<Option<u32>>,
}

impl Chains {
    fn new(block_count: usize, blocks: impl Iterator<Item = Block>) -> Self {
        let mut first = vec![None; block_count];
        let next = (0..).zip(blocks).map(|(edge, block)| first[block.index()].replace(edge)).collect();
        Chains { first, next }
    }

    fn of(&self, block: Block) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first[block.index()], |&edge| self.next[edge as usize]).map(|edge| edge as usize)
    }
}

impl<'f> Graph<'f> {
    pub(super) fn new(block_count: usize, edges: &'f [Edge]) -> Self {
        let outgoing = Chains::new(block_count, edges.iter().map(|edge| edge.from));
        Graph { edges, outgoing, incoming: Chains::new(block_count, edges.iter().map(|edge| edge.to)) }
    }

    pub(super) fn block_count(&self) -> usize {
        self.outgoing.first.len()
    }

    pub(super) fn leaving(&self, block: Block) -> impl Iterator<Item = &'f Edge> {
        self.outgoing.of(block).map(|index| &self.edges[index])
    }

    pub(super) fn entering(&self, block: Block) -> impl Iterator<Item = &'f Edge> {
        self.incoming.of(block).map(|index| &self.edges[index])
    }

    /// For each block, whether control can get there from the entry without passing through one of `barriers`.
    pub fn reached(&self, barriers: &[Block]) -> Vec<bool> {
        let (mut is_reached, mut is_barrier) = (vec![false; self.block_count()], vec![false; self.block_count()]);
        barriers.iter().for_each(|block| is_barrier[block.index()] = true);
        let mut pending = vec![Block::ENTRY];
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reached[block.index()], true) && !is_barrier[block.index()] {
                pending.extend(self.leaving(block).map(|edge| edge.to));
            }
        }
        is_reached
    }
}
