//! Arithmetic on integers of up to 64 bits.
//!
//! The bits above a value's width hold anything, so only operations that would bring them down extend it first.

use super::moves::{work_register_for, work_register_sparing};
use super::prelude::*;

pub fn arithmetic_opcodes(op: BinaryOp) -> Option<&'static Arithmetic> {
    match op {
        BinaryOp::Add => Some(ADD),
        BinaryOp::Sub => Some(SUB),
        BinaryOp::And => Some(AND),
        BinaryOp::Or => Some(OR),
        BinaryOp::Xor => Some(XOR),
        _ => None,
    }
}

/// Orders the operands of a commutative operation so that the first is the cheaper to have in `to`.
pub fn commuted(to: Operand, left: Source, right: Source) -> (Source, Source) {
    let should_swap = match (to, left) {
        _ if left.is_in(to) => false,
        (_, Source::Immediate(_)) => true,
        (Operand::Register(reg), _) => right.reads(reg),
        (Operand::Memory(_), _) => right.is_in(to),
    };
    if should_swap { (right, left) } else { (left, right) }
}

impl Selector<'_, '_> {
    pub(super) fn integer_binary(&mut self, op: BinaryOp, ty: Ty, to: Operand, left: Source, right: Source) {
        use BinaryOp::*;
        let size = size_of_scalar(ty);
        let (left, right) =
            if matches!(op, Add | Mul | And | Or | Xor) { commuted(to, left, right) } else { (left, right) };
        match (op, arithmetic_opcodes(op)) {
            (_, Some(opcodes)) => {
                if !self.try_shortcut(op, size, to, left, right) {
                    self.arithmetic(opcodes, size, to, left, right);
                }
            }
            (Mul, _) => self.multiply(size, to, left, right),
            (Shl | LShr | AShr, _) => self.shift(op, ty, to, left, right),
            _ => self.divide(op, ty, to, left, right),
        }
    }

    /// Uses one instruction where a move and an operation would be the rule.
    fn try_shortcut(&mut self, op: BinaryOp, size: Size, to: Operand, left: Source, right: Source) -> bool {
        let Operand::Register(reg) = to else { return false };
        let sum = match (op, left, right, right.immediate(size)) {
            (BinaryOp::And, _, Source::Immediate(mask @ (0xff | 0xffff | 0xffff_ffff)), _) => {
                self.extend(reg, left, mask.count_ones(), false, size.widened());
                return true;
            }
            (BinaryOp::Sub, Source::Immediate(0), _, _) => {
                self.load(reg, right, size);
                self.asm.unary(NEG, size.widened(), reg);
                return true;
            }
            _ if left.is_in(to) => return false,
            (BinaryOp::Add, Source::Register(base), Source::Register(index), _) => Address::indexed(base, index, 0),
            (BinaryOp::Add, Source::Register(base), _, Some(number)) => Address::at(base, number),
            (BinaryOp::Sub, Source::Register(base), _, Some(number)) if number != i32::MIN => {
                Address::at(base, -number)
            }
            _ => return false,
        };
        self.asm.binary(LEA, size.widened(), reg, sum);
        true
    }

    fn arithmetic(&mut self, opcodes: &Arithmetic, size: Size, to: Operand, left: Source, right: Source) {
        if matches!(to, Operand::Memory(_)) && left.is_in(to) {
            return self.apply(opcodes, size, to, right);
        }
        let reg = work_register_for(to, left, right, Rax);
        self.load(reg, left, size);
        self.apply(opcodes, if matches!(right, Source::Memory(_)) { size } else { size.widened() }, reg.into(), right);
        self.copy(to, reg.into(), size);
    }

    /// `target op= right`. May destroy `%r11` if the target is a register, and otherwise `%rax`.
    #[inline]
    pub(super) fn apply(&mut self, opcodes: &Arithmetic, size: Size, target: Operand, right: Source) {
        match (target, right, right.immediate(size)) {
            (_, _, Some(immediate)) => self.asm.immediate(&opcodes.immediate, size, target, immediate),
            (Operand::Register(reg), Source::Memory(address), _) => {
                self.asm.binary(&opcodes.to_register, size, reg, address);
            }
            _ => {
                let scratch = if matches!(target, Operand::Register(reg) if reg != R11) { R11 } else { Rax };
                let right = self.in_register(right, size, scratch);
                self.asm.binary(&opcodes.to_rm, size, right, target);
            }
        }
    }

    fn multiply(&mut self, size: Size, to: Operand, left: Source, right: Source) {
        let reg = work_register_for(to, left, right, Rax);
        if let Source::Immediate(factor) = right {
            self.multiply_by_constant(reg, left, factor, size);
        } else {
            self.load(reg, left, size);
            let right = self.full_operand(right, size, R11);
            self.asm.binary(IMUL, size.widened(), reg, right);
        }
        self.copy(to, reg.into(), size);
    }

    /// An operand for an instruction that has no form for less than 32 bits.
    pub(super) fn full_operand(&mut self, source: Source, size: Size, scratch: Reg) -> Operand {
        if size < Long {
            self.in_register(source, size, scratch).into()
        } else {
            self.in_operand(source, size, scratch)
        }
    }

    /// Needs no other register.
    pub(super) fn multiply_by_constant(&mut self, reg: Reg, source: Source, factor: i64, size: Size) {
        let full = size.widened();
        match (factor, Source::Immediate(factor).immediate(full)) {
            (2 | 3 | 5 | 9, _) => {
                let value = self.in_register(source, size, reg);
                self.asm.binary(LEA, full, reg, Address::indexed(value, value, (factor - 1).ilog2() as u8));
            }
            _ if factor.count_ones() == 1 && factor.trailing_zeros() < full.bits() => {
                self.load(reg, source, size);
                self.shift_register(SHL, full, reg, factor.trailing_zeros());
            }
            (_, Some(immediate)) => {
                let value = self.full_operand(source, size, reg);
                self.asm.ternary(IMUL_IMMEDIATE, full, reg, value, immediate);
            }
            _ => {
                self.load(reg, source, size);
                let factor = self.asm.literal(&factor.to_le_bytes());
                self.asm.binary(IMUL, Quad, reg, factor);
            }
        }
    }

    fn shift(&mut self, op: BinaryOp, ty: Ty, to: Operand, left: Source, count: Source) {
        let (bits, size) = (bits_of(ty), size_of_scalar(ty));
        let opcodes = match op {
            BinaryOp::Shl => SHL,
            BinaryOp::LShr => SHR,
            _ => SAR,
        };
        let reg = shifted_register(to, count);
        if op == BinaryOp::Shl {
            self.load(reg, left, size);
        } else {
            self.extend(reg, left, bits, op == BinaryOp::AShr, size.widened());
        }
        self.shift_by(opcodes, size.widened(), reg, count, bits);
        self.copy(to, reg.into(), size);
    }

    /// Shifts or rotates by a count that has `bits`. One that is not a constant goes to `%rcx`.
    pub(super) fn shift_by(&mut self, opcodes: &Shift, size: Size, reg: Reg, count: Source, bits: u32) {
        match count {
            Source::Immediate(count) => return self.shift_register(opcodes, size, reg, count as u32 % size.bits()),
            _ if bits < 8 => self.extend(Rcx, count, bits, false, Long),
            _ => self.load(Rcx, count, Size::holding(bits.min(32))),
        }
        self.asm.unary(&opcodes.by_cl, size, reg);
    }

    pub(super) fn shift_register(&mut self, opcodes: &Shift, size: Size, reg: Reg, count: u32) {
        if count != 0 {
            self.asm.immediate(&opcodes.by_immediate, size, reg, count as i32);
        }
    }
}

/// The register in which to shift what goes to `to`.
pub fn shifted_register(to: Operand, count: Source) -> Reg {
    match work_register_sparing(to, count, Rax) {
        Rcx if !matches!(count, Source::Immediate(_)) => Rax,
        reg => reg,
    }
}
