//! The dominator tree. A block dominates another if every path from the entry to the other passes through it.
//!
//! Lengauer and Tarjan's method with path compression, which takes O(E log N) on any graph. The tree is then
//! numbered in preorder, so that a subtree is a range of numbers and a query is two comparisons.

use super::{Cfg, refill};
use crate::ir::BlockId;
use std::ops::Range;

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Dominators {
    /// By block.
    nodes: Vec<Node>,
    preorder: Vec<BlockId>,
    solver: Solver,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: BlockId,
    /// The place in the preorder.
    number: u32,
    /// How many blocks this one dominates, itself included.
    size: u32,
    /// The number for the next child, while the tree is being numbered.
    next_number: u32,
}

impl Dominators {
    pub fn compute(&mut self, cfg: &Cfg) {
        let unreachable = Node { parent: BlockId(NONE), number: NONE, size: 0, next_number: 1 };
        refill(&mut self.nodes, cfg.block_count(), unreachable);
        self.solver.solve(cfg);
        for (vertex, &(block, _)) in self.solver.vertices.iter().zip(&cfg.preorder).skip(1).rev() {
            let parent = cfg.preorder[vertex.dominator as usize].0;
            let node = &mut self.nodes[block.index()];
            (node.parent, node.size) = (parent, node.size + 1);
            self.nodes[parent.index()].size += self.nodes[block.index()].size;
        }
        self.number(cfg.reverse_postorder());
    }

    fn number(&mut self, order: &[BlockId]) {
        let entry = &mut self.nodes[order[0].index()];
        (entry.number, entry.size) = (0, entry.size + 1);
        refill(&mut self.preorder, order.len(), order[0]);
        for &block in &order[1..] {
            let node = self.nodes[block.index()];
            let parent = &mut self.nodes[node.parent.index()];
            let number = parent.next_number;
            parent.next_number += node.size;
            self.nodes[block.index()] = Node { number, next_number: number + 1, ..node };
            self.preorder[number as usize] = block;
        }
    }

    /// The nearest dominator other than the block itself. The entry and unreachable blocks have none.
    #[inline]
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        Some(self.nodes[block.index()].parent).filter(|parent| parent.0 != NONE)
    }

    /// A block dominates itself. An unreachable block neither dominates nor is dominated.
    #[inline]
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let dominator = &self.nodes[dominator.index()];
        self.nodes[block.index()].number.wrapping_sub(dominator.number) < dominator.size
    }

    /// The reachable blocks, each followed by those that it dominates. Siblings are in reverse postorder, so in a
    /// graph with no irreducible loop a block comes after all its predecessors but for back edges.
    pub fn preorder(&self) -> &[BlockId] {
        &self.preorder
    }

    /// The places in [`Dominators::preorder`] of a reachable block and of those that it dominates.
    #[inline]
    pub fn subtree(&self, block: BlockId) -> Range<u32> {
        let node = &self.nodes[block.index()];
        node.number..node.number + node.size
    }
}

/// Works on vertices: blocks, numbered in the order in which the depth-first search found them.
#[derive(Debug, Default)]
struct Solver {
    vertices: Vec<Vertex>,
    /// By block.
    numbers: Vec<u32>,
    path: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    /// The earliest vertex with a path to this one through later vertices only.
    semidominator: u32,
    dominator: u32,
    /// A shortcut up the search tree, and the vertex with the earliest semidominator on the way.
    ancestor: u32,
    best: u32,
    /// A linked list of the vertices whose semidominator is this one.
    bucket: u32,
    next_in_bucket: u32,
}

impl Solver {
    fn solve(&mut self, cfg: &Cfg) {
        refill(&mut self.numbers, cfg.block_count(), NONE);
        self.vertices.clear();
        for (&(block, ancestor), best) in cfg.preorder.iter().zip(0..) {
            self.numbers[block.index()] = best;
            let (bucket, next_in_bucket) = (NONE, NONE);
            self.vertices.push(Vertex { semidominator: best, dominator: 0, ancestor, best, bucket, next_in_bucket });
        }
        for (current, &(block, parent)) in cfg.preorder.iter().enumerate().rev() {
            self.empty_bucket(current as u32);
            let mut semidominator = parent;
            for predecessor in cfg.predecessors(block) {
                let number = self.numbers[predecessor.index()];
                if number != NONE {
                    let best = self.best_above(number, current as u32);
                    semidominator = semidominator.min(self.vertices[best as usize].semidominator);
                }
            }
            let next_in_bucket = std::mem::replace(&mut self.vertices[semidominator as usize].bucket, current as u32);
            self.vertices[current] = Vertex { semidominator, next_in_bucket, ..self.vertices[current] };
        }
        for current in 1..self.vertices.len() {
            let Vertex { dominator, semidominator, .. } = self.vertices[current];
            if dominator != semidominator {
                self.vertices[current].dominator = self.vertices[dominator as usize].dominator;
            }
        }
    }

    /// Gives each vertex whose semidominator is `current` its dominator, or another vertex with the same one.
    fn empty_bucket(&mut self, current: u32) {
        let mut member = self.vertices[current as usize].bucket;
        while member != NONE {
            let best = self.best_above(member, current);
            let is_shared = self.vertices[best as usize].semidominator < current;
            self.vertices[member as usize].dominator = if is_shared { best } else { current };
            member = self.vertices[member as usize].next_in_bucket;
        }
    }

    /// Among `start` and its ancestors that are later than `current`, the one with the earliest semidominator.
    #[inline]
    fn best_above(&mut self, start: u32, current: u32) -> u32 {
        if start <= current {
            return start;
        }
        let mut top = start;
        while self.vertices[top as usize].ancestor > current {
            self.path.push(top);
            top = self.vertices[top as usize].ancestor;
        }
        let Vertex { ancestor, mut best, .. } = self.vertices[top as usize];
        while let Some(below) = self.path.pop() {
            let own = self.vertices[below as usize].best;
            if self.vertices[own as usize].semidominator <= self.vertices[best as usize].semidominator {
                best = own;
            }
            self.vertices[below as usize] = Vertex { ancestor, best, ..self.vertices[below as usize] };
        }
        best
    }
}
