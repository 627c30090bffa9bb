//! The control flow of the function being optimised, kept up to date from pass to pass.
//!
//! Between passes the graph is current and every block is reachable. The exception is a block whose address is taken:
//! that has to stay, and is cut down to one `unreachable`.

use super::ssa::Scratch;
use crate::ir::analysis::{Cfg, Dominators, LoopId, Loops};
use crate::ir::*;
use std::cell::Cell;

const MAX_SCANNED_DEPTH: u32 = 12;

#[derive(Default)]
pub struct Flow {
    pub cfg: Cfg,
    /// Current only after [`Flow::with_dominators`].
    pub dominators: Dominators,
    /// Current only after [`Flow::with_loops`].
    pub loops: Loops,
    has_dominators: bool,
    has_loops: bool,
    /// By block: how many of its edges the phi being trimmed has yet to keep. All zero between uses.
    edge_counts: Vec<u32>,
    /// Buffers that each SSA builder borrows in turn.
    pub(super) ssa_scratch: Cell<Option<Box<Scratch>>>,
}

impl Flow {
    /// Catches up after edges have changed: deletes the blocks that cannot be reached, and the edges of phis that
    /// are no longer edges of the graph. So a pass need only add to phis. Returns whether a block was deleted.
    pub fn update(&mut self, body: &mut Body) -> bool {
        (self.has_dominators, self.has_loops) = (false, false);
        self.cfg.compute(body);
        let pruned = self.cfg.reverse_postorder().len() < body.layout.len() && self.prune(body);
        if pruned {
            self.cfg.forget_unreachable();
        }
        for position in 0..body.layout.len() {
            let block = body.layout[position];
            if body.incoming(body.insts_of(block)[0]).len() > self.cfg.predecessors(block).len() {
                self.trim_phis(body, block);
            }
        }
        pruned
    }

    fn prune(&self, body: &mut Body) -> bool {
        let mut layout = std::mem::take(&mut body.layout);
        let mut pruned = false;
        layout.retain(|&block| {
            let is_stub =
                |body: &Body| body[block].address_taken && body[body.insts_of(block)[0]].op == Op::Unreachable;
            if self.cfg.is_reachable(block) || is_stub(body) {
                return true;
            }
            pruned = true;
            body.retain_insts(block, |body, inst| {
                body[inst].op = Op::Removed;
                false
            });
            if body[block].address_taken {
                let end = body.create(Op::Unreachable, Ty::VOID, Origin::NONE);
                body.set_insts(block, &[end]);
            }
            body[block].address_taken
        });
        body.layout = layout;
        pruned
    }

    fn trim_phis(&mut self, body: &mut Body, block: BlockId) {
        let counts = &mut self.edge_counts;
        counts.resize(counts.len().max(body.blocks.len()), 0);
        body.edit_phis(block, |body, phi| {
            self.cfg.predecessors(block).iter().for_each(|source| counts[source.index()] += 1);
            body.retain_incoming(phi, |&mut (source, _)| {
                let remaining = counts[source.index()];
                counts[source.index()] = remaining.saturating_sub(1);
                remaining > 0
            });
        });
    }

    pub fn with_dominators(&mut self) -> &Flow {
        if !std::mem::replace(&mut self.has_dominators, true) {
            self.dominators.compute(&self.cfg);
        }
        self
    }

    pub fn with_loops(&mut self) -> &Flow {
        self.with_dominators();
        if !std::mem::replace(&mut self.has_loops, true) {
            self.loops.compute(&self.cfg, &self.dominators);
        }
        self
    }

    /// All the blocks of a loop, unless it is nested so deep that scanning every such loop would be quadratic.
    pub fn blocks_to_scan(&self, id: LoopId) -> Option<&[BlockId]> {
        (self.loops[id].depth <= MAX_SCANNED_DEPTH).then(|| self.loops.blocks(id))
    }

    /// Whether an edge into `block` closes a cycle. Every cycle has such a block.
    pub fn is_header(&self, block: BlockId) -> bool {
        self.cfg.predecessors(block).iter().any(|&source| self.cfg.rank(source) >= self.cfg.rank(block))
    }

    pub fn has_cycle(&self) -> bool {
        self.cfg.reverse_postorder().iter().any(|&block| self.is_header(block))
    }

    /// The source of the only edge into `block`.
    #[inline]
    pub fn only_predecessor(&self, block: BlockId) -> Option<BlockId> {
        match self.cfg.predecessors(block) {
            &[source] => Some(source),
            _ => None,
        }
    }
}
