//! The instructions that get code of their own, block by block.

use crate::ir::analysis::refill;
use crate::ir::{BlockId, InstId};
use std::ops::Range;

#[derive(Default)]
pub struct Emitted {
    /// Each block's run is backwards, as that is how folding meets them.
    insts: Vec<InstId>,
    /// By block.
    runs: Vec<Range<u32>>,
    /// Where the run that is being filled starts.
    start: u32,
}

impl Emitted {
    pub(super) fn reset(&mut self, block_count: usize) {
        self.insts.clear();
        refill(&mut self.runs, block_count, 0..0);
        self.start = 0;
    }

    #[inline]
    pub fn prepend(&mut self, inst: InstId) {
        self.insts.push(inst);
    }

    /// Gives `block` the instructions that have been added since the last was closed.
    #[inline]
    pub fn close(&mut self, block: BlockId) {
        let end = self.insts.len() as u32;
        self.runs[block.index()] = std::mem::replace(&mut self.start, end)..end;
    }

    #[inline]
    pub fn of(&self, block: BlockId) -> impl ExactSizeIterator<Item = InstId> {
        let run = &self.runs[block.index()];
        self.insts[run.start as usize..run.end as usize].iter().rev().copied()
    }
}
