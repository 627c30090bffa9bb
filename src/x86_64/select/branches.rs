//! Jumps between blocks, with the copies that belong to each edge.

use super::prelude::*;
use crate::x86_64::plan::slot_size;

/// A loop starts at a multiple of 16 bytes.
const LOOP_ALIGNMENT_POWER: u8 = 4;

impl Selector<'_, '_> {
    #[inline]
    pub(super) fn begin_block(&mut self) {
        let block = self.block;
        if self.body[block].address_taken {
            self.bind_address_of(block);
        }
        if self.plan.is_optimized && self.plan.order.is_worth_aligning(block) {
            self.asm.align(LOOP_ALIGNMENT_POWER);
        }
        if block != self.body.entry() {
            self.asm.bind(block.into());
        }
    }

    /// `goto *` comes from one block. If its edge has copies, the label's address is that of a detour.
    fn bind_address_of(&mut self, block: BlockId) {
        match self.plan.order.computed_goto.filter(|&from| self.has_copies(from, block)) {
            Some(from) => self.detours.push((None, from, block)),
            None => self.asm.bind_block_address(block),
        }
    }

    /// Adds the moves of an edge to those that are to happen at once.
    fn add_copies(&mut self, from: BlockId, to: BlockId) {
        let current = std::mem::replace(&mut self.block, from);
        for copy in self.plan.edges.between(from, to) {
            let home = self.function.index(copy.destination).and_then(|index| self.home_in(index, to));
            let Some(home) = home.filter(|_| !self.body.is_undefined(copy.source)) else { continue };
            let (ty, source) = (self.body.type_of(copy.source), self.source(copy.source));
            match Class::of(ty) {
                Class::Memory => self.add_slot_moves(ty, home.address(), source.address(), slot_size(self.types, ty)),
                _ => self.add_move(home, source, size_of_scalar(ty)),
            }
        }
        self.block = current;
    }

    #[inline(always)]
    fn has_copies(&mut self, from: BlockId, to: BlockId) -> bool {
        self.plan.edges.any_enter(to) && self.has_moves(from, to)
    }

    /// Whether any copy of an edge is from one place to another.
    #[inline(never)]
    fn has_moves(&mut self, from: BlockId, to: BlockId) -> bool {
        if self.plan.is_optimized && !self.plan.order.cfg.is_reachable(from) {
            return false;
        }
        self.add_copies(from, to);
        self.moves.drain(..).count() > 0
    }

    /// Where to jump to take the edge from this block to `to`.
    #[inline(always)]
    pub(super) fn edge_label(&mut self, to: BlockId) -> Label {
        if self.has_copies(self.block, to) { self.detour(to) } else { self.plan.order.emitted(to).into() }
    }

    fn detour(&mut self, to: BlockId) -> Label {
        let label = self.asm.new_label();
        self.detours.push((Some(label), self.block, to));
        label
    }

    pub(super) fn emit_detours(&mut self) {
        self.next_block = None;
        if self.plan.is_optimized {
            self.bind_unreachable_labels();
        }
        for (label, from, to) in std::mem::take(&mut self.detours) {
            match label {
                Some(label) => self.asm.bind(label),
                None => self.asm.bind_block_address(to),
            }
            self.block = from;
            self.go_to(to);
        }
    }

    /// A label's address can be taken although nothing leads to it.
    fn bind_unreachable_labels(&mut self) {
        for block in (0..self.body.blocks.len()).map(BlockId::new) {
            if self.body[block].address_taken && !self.plan.order.cfg.is_reachable(block) {
                self.asm.bind_block_address(block);
                self.asm.fixed(UD2);
            }
        }
    }

    #[inline(always)]
    pub(super) fn go_to(&mut self, target: BlockId) {
        if self.plan.edges.any_enter(target) {
            self.emit_copies(target);
        }
        let target = self.plan.order.emitted(target);
        if self.next_block != Some(target) {
            self.jump_to(target);
        }
    }

    #[inline(never)]
    fn emit_copies(&mut self, target: BlockId) {
        self.add_copies(self.block, target);
        self.flush_moves();
    }

    fn jump_to(&mut self, target: BlockId) {
        // A jump of its own for each `goto *` is predicted better than one that all share.
        if self.plan.order.computed_goto == Some(target)
            && let Some(Op::IndirectBr { address, .. }) = self.only_instruction(target)
        {
            let current = std::mem::replace(&mut self.block, target);
            self.computed_goto(address);
            self.block = current;
        } else {
            self.asm.jump(target.into());
        }
    }

    /// The terminator of a block that has no other code.
    pub(super) fn only_instruction(&self, block: BlockId) -> Option<Op> {
        (self.plan.emitted.of(block).len() == 1).then(|| self.body[self.body.terminator(block)].op)
    }

    pub(super) fn computed_goto(&mut self, address: Value) {
        if self.plan.order.computed_goto != Some(self.block) {
            self.refuse("more than one indirect branch in a function");
        }
        let address = self.source(address);
        let target = self.in_operand(address, Quad, Rax);
        self.asm.unary(JMP_INDIRECT, Quad, target);
    }

    pub(super) fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        if let Some(known) = self.body.as_int(condition) {
            return self.go_to(if known != 0 { if_true } else { if_false });
        }
        let test = self.test(condition);
        let is_true_next = self.next_block == Some(self.plan.order.emitted(if_true));
        let (test, jumped, inline) = match () {
            _ if self.wants_copies_inline(if_false) => (test, if_true, if_false),
            _ if self.wants_copies_inline(if_true) || is_true_next => (test.inverse(), if_false, if_true),
            _ => (test, if_true, if_false),
        };
        let label = self.edge_label(jumped);
        self.jump_if(test, label);
        self.go_to(inline);
    }

    /// Whether an edge has copies, and is taken too often for a detour.
    #[inline(always)]
    fn wants_copies_inline(&mut self, to: BlockId) -> bool {
        let order = &self.plan.order;
        let is_frequent = !self.plan.is_optimized || order.rank(to) <= order.rank(self.block);
        is_frequent && self.has_copies(self.block, to)
    }
}
