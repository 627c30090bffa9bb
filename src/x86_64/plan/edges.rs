//! The copies that happen when control passes from one block to another.

use super::equal_range;
use crate::ir::analysis::Marks;
use crate::ir::{BlockId, Body, InstId, Value};

/// On the way from `from` to `to`, `source` is copied to where `destination` lives in `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeCopy {
    pub from: BlockId,
    pub to: BlockId,
    /// A phi; or the source itself, if it changes its location here.
    pub destination: Value,
    pub source: Value,
}

#[derive(Default)]
pub struct Edges {
    /// Sorted.
    copies: Vec<EdgeCopy>,
    /// The blocks that any of them lead to, and come from.
    entered: Marks,
    left: Marks,
}

impl Edges {
    /// Starts again, with the copies for the phis of `blocks` that are used.
    pub fn collect(&mut self, body: &Body, blocks: &[BlockId], is_used: impl Fn(InstId) -> bool) {
        self.copies.clear();
        self.entered.reset(body.blocks.len());
        self.left.reset(body.blocks.len());
        for &to in if body.may_have_phis() { blocks } else { &[] } {
            for &phi in body.phis(to).iter().filter(|&&phi| is_used(phi)) {
                for &(from, source) in body.incoming(phi) {
                    self.push(EdgeCopy { from, to, destination: phi.into(), source });
                }
            }
        }
        self.sort();
    }

    pub fn add(&mut self, copies: Vec<EdgeCopy>) {
        copies.into_iter().for_each(|copy| self.push(copy));
        self.sort();
    }

    fn push(&mut self, copy: EdgeCopy) {
        self.entered.insert(copy.to.index());
        self.left.insert(copy.from.index());
        self.copies.push(copy);
    }

    fn sort(&mut self) {
        self.copies.sort_unstable();
        self.copies.dedup();
    }

    #[inline]
    pub fn any_enter(&self, block: BlockId) -> bool {
        self.entered.contains(block.index())
    }

    pub fn all(&self) -> &[EdgeCopy] {
        &self.copies
    }

    #[inline]
    pub fn leaving(&self, from: BlockId) -> &[EdgeCopy] {
        if self.left.contains(from.index()) { equal_range(&self.copies, from, |copy| copy.from) } else { &[] }
    }

    #[inline]
    pub fn between(&self, from: BlockId, to: BlockId) -> &[EdgeCopy] {
        equal_range(&self.copies, (from, to), |copy| (copy.from, copy.to))
    }
}
