//! The copies that happen when control passes from one block to another.

use super::{Function, equal_range};
use crate::ir::analysis::Marks;
use crate::ir::{BlockId, InstId, Value};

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
    /// The blocks that any of them lead to.
    entered: Marks,
}

impl Edges {
    pub(super) fn collect(&mut self, function: Function, phis: &[(BlockId, InstId)]) {
        self.copies.clear();
        self.entered.reset(function.body.blocks.len());
        self.add(phis.iter().flat_map(|&(to, phi)| {
            let copy = move |&(from, source): &(BlockId, Value)| EdgeCopy { from, to, destination: phi.into(), source };
            function.body.incoming(phi).iter().map(copy)
        }));
    }

    pub fn add(&mut self, copies: impl IntoIterator<Item = EdgeCopy>) {
        self.copies.extend(copies.into_iter().inspect(|copy| _ = self.entered.insert(copy.to.index())));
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
        equal_range(&self.copies, from, |copy| copy.from)
    }

    #[inline]
    pub fn between(&self, from: BlockId, to: BlockId) -> &[EdgeCopy] {
        equal_range(&self.copies, (from, to), |copy| (copy.from, copy.to))
    }
}
