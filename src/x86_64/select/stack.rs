//! What reaches into the stack while a function runs: `alloca`, variable arguments, and the frames of callers.

use super::prelude::*;
use super::prologue::GUARD_SIZE;
use crate::ir::Align;
use crate::x86_64::machine::{FLOAT_ARGUMENTS, INTEGER_ARGUMENTS, Symbol};
use crate::x86_64::plan::Arguments;

/// Where the SSE registers start in the register save area (psABI 3.5.7).
const FLOATS_START: usize = 8 * INTEGER_ARGUMENTS.len();

impl Selector<'_, '_> {
    pub(super) fn alloca(&mut self, allocated: Ty, count: Option<Value>, align: Align) {
        let (frame, align) = (&self.plan.frame, align.bytes().max(16) as i64);
        if let Some(&slot) = frame.padded.get(&self.inst) {
            self.load(Rax, Source::Address(self.slot(slot + (align - 16) as i32)), Quad);
            self.apply(AND, Quad, Rax.into(), Source::Immediate(-align));
            return self.copy(self.destination(), Rax.into(), Quad);
        }
        let (count, bits) = match count {
            Some(count) => (self.source(count), bits_of(self.body.type_of(count))),
            None => (Source::Immediate(1), 64),
        };
        self.extend(R11, count, bits, false, Quad);
        self.multiply_by_constant(R11, R11.into(), self.types.size(allocated) as i64, Quad);
        // The object takes the place of the outgoing arguments, which move down below it.
        let outgoing = frame.outgoing_size as i32;
        self.load(Rax, Source::Address(Address::at(Rsp, outgoing)), Quad);
        self.apply(SUB, Quad, Rax.into(), R11.into());
        self.apply(AND, Quad, Rax.into(), Source::Immediate(-align));
        self.load(R11, Source::Address(Address::at(Rax, -outgoing)), Quad);
        self.lower_stack_to_r11();
        self.copy(self.destination(), Rax.into(), Quad);
    }

    /// Moves `%rsp` down to `%r11`, and further if the outgoing arguments need more alignment.
    pub(super) fn lower_stack_to_r11(&mut self) {
        if self.plan.frame.outgoing_align > 16 {
            let mask = self.short_or_literal(-(self.plan.frame.outgoing_align as i64));
            self.apply(AND, Quad, R11.into(), mask);
        }
        if !self.function.module.options.stack_clash_protection {
            return self.load(Rsp, R11.into(), Quad);
        }
        let again = self.asm.new_label();
        self.asm.bind(again);
        self.probe_stack();
        self.asm.immediate(&SUB.immediate, Quad, Rsp, GUARD_SIZE as i32);
        self.apply(CMP, Quad, Rsp.into(), R11.into());
        self.asm.jump_if(Condition::Greater, again);
        self.load(Rsp, R11.into(), Quad);
        self.probe_stack();
    }

    /// Stores the argument registers that the named parameters leave over.
    pub(super) fn save_variadic_registers(&mut self) {
        let Some(area) = self.plan.frame.register_save_area.map(|area| self.slot(area)) else { return };
        let named = Arguments::after(self.types, &self.function.signature.parameters);
        for (index, &reg) in INTEGER_ARGUMENTS.iter().enumerate().skip(named.integers) {
            self.store(area.plus(8 * index as i32), reg.into(), Quad);
        }
        let end = self.asm.new_label();
        self.asm.binary(TEST, Byte, Rax, Rax);
        self.asm.jump_if(Condition::Equal, end);
        for (index, &reg) in FLOAT_ARGUMENTS.iter().enumerate().skip(named.floats) {
            self.store(area.plus((FLOATS_START + 16 * index) as i32), reg.into(), Octa);
        }
        self.asm.bind(end);
    }

    /// Fills a `va_list`: `gp_offset`, `fp_offset`, `overflow_arg_area` and `reg_save_area`.
    pub(super) fn start_variable_arguments(&mut self, list: Source) {
        let named = Arguments::after(self.types, &self.function.signature.parameters);
        let area = self.slot(self.plan.frame.register_save_area.expect("`va_start` makes the plan reserve it"));
        let list = self.pointed_to(list, R11);
        self.store(list, Source::Immediate(8 * named.integers as i64), Long);
        self.store(list.plus(4), Source::Immediate((FLOATS_START + 16 * named.floats) as i64), Long);
        self.store(list.plus(8), Source::Address(self.layout.incoming.plus(named.stack_size as i32)), Quad);
        self.store(list.plus(16), Source::Address(area), Quad);
    }

    /// `__builtin_setjmp`. The buffer already has the frame pointer and, after a gap for the address at which to resume,
    /// the stack pointer.
    pub(super) fn set_jump(&mut self, to: Operand, buffer: Source) {
        // The label stands in for a block, since only those have addresses.
        let (resume, end) = (BlockId(self.asm.new_label().0), self.asm.new_label());
        let buffer = self.pointed_to(buffer, R11);
        self.store(buffer.plus(8), Source::Address(Address::of(Symbol::Block(resume))), Quad);
        self.load(Rax, Source::Immediate(0), Long);
        self.asm.jump(end);
        self.asm.bind_block_address(resume);
        self.load(Rax, Source::Immediate(1), Long);
        self.asm.bind(end);
        self.copy(to, Rax.into(), Long);
    }

    pub(super) fn long_jump(&mut self, buffer: Source) {
        self.load(R11, buffer, Quad);
        for (reg, offset) in [(Rbp, 0), (Rax, 8), (Rsp, 16)] {
            self.load(reg, Address::at(R11, offset).into(), Quad);
        }
        self.asm.unary(JMP_INDIRECT, Quad, Rax);
    }

    /// The register that holds the frame pointer of the function that is `level` calls out.
    pub(super) fn frame_pointer(&mut self, level: Value) -> Reg {
        let mut reg = Rbp;
        for _ in 0..self.body.as_int(level).unwrap_or(0) {
            self.load(Rax, Address::at(reg, 0).into(), Quad);
            reg = Rax;
        }
        reg
    }
}
