//! The edges into each block, in the order of LLVM's `; preds =` comments: the latest made first.

use crate::ir::{BlockId, Body, Op};
use smallvec::SmallVec;
use std::cmp::Reverse;

#[derive(Default)]
pub struct Predecessors {
    edges: Vec<Edge>,
    /// By block: the start of its chain of edges.
    first: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: BlockId,
    /// How many instructions had been made before it.
    made: u32,
    next: u32,
}

/// Ends a chain.
const NO_EDGE: u32 = u32::MAX;

impl Predecessors {
    pub fn compute(&mut self, body: &Body) {
        self.edges.clear();
        self.first.clear();
        self.first.resize(body.blocks.len(), NO_EDGE);
        for &from in &body.layout {
            let terminator = body.terminator(from);
            let is_switch = matches!(body[terminator].op, Op::Switch { .. });
            body.for_each_successor(from, |target| {
                // A case joins its switch when its label is reached.
                let made = if is_switch { body[target].placed_at } else { terminator.0 };
                let next = std::mem::replace(&mut self.first[target.index()], self.edges.len() as u32);
                self.edges.push(Edge { from, made, next });
            });
        }
    }

    /// The source of the one edge into `block`, if it has just one. Most have.
    #[inline]
    pub fn only(&self, block: BlockId) -> Option<BlockId> {
        self.edges.get(self.first[block.index()] as usize).filter(|edge| edge.next == NO_EDGE).map(|edge| edge.from)
    }

    /// The source of each edge into `block`, after its place in the order.
    pub fn of(&self, block: BlockId) -> SmallVec<[(Reverse<u32>, BlockId); 8]> {
        let (mut sources, mut next) = (SmallVec::new(), self.first[block.index()]);
        while let Some(edge) = self.edges.get(next as usize) {
            sources.push((Reverse(edge.made), edge.from));
            next = edge.next;
        }
        sources.sort_unstable();
        sources
    }
}
