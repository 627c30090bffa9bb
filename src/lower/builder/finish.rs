//! Turns what has been built into a body: the blocks in order, the slots at the top, and nothing erased left in.

use super::Builder;
use crate::ir::{BlockId, Body, Op};

impl Builder {
    /// Puts the body together, and leaves the builder ready for another.
    pub fn finish(&mut self) -> Body {
        let Builder { body, links, .. } = self;
        let layout = std::iter::successors(Some(BlockId(0)), |block| links[block.index()].next);
        body.layout.extend(layout.filter(|block| links[block.index()].replacement.is_none()));
        self.gather_slots();
        if std::mem::take(&mut self.has_erased_insts) {
            self.body.retain_placed(|body, inst| !matches!(body[inst].op, Op::Removed));
        }
        if std::mem::take(&mut self.has_erased_blocks) {
            self.redirect_branches();
        }
        self.links.clear();
        self.edges.clear();
        self.last = None;
        self.body.take_compact()
    }

    fn gather_slots(&mut self) {
        let (body, count) = (&mut self.body, self.slots.len() as u32);
        let entry = body.blocks[0].insts.clone();
        body.order.splice(entry.start as usize..entry.start as usize, self.slots.drain(..));
        for block in body.blocks.iter_mut().filter(|block| block.insts.start >= entry.end) {
            block.insts = block.insts.start + count..block.insts.end + count;
        }
        body.blocks[0].insts.end += count;
    }

    fn redirect_branches(&mut self) {
        for index in 0..self.body.layout.len() {
            let terminator = self.body.terminator(self.body.layout[index]);
            self.body.for_each_successor_mut(terminator, |target| {
                while let Some(replacement) = self.links[target.index()].replacement {
                    *target = replacement;
                }
            });
        }
    }
}
