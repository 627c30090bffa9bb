//! Division and remainder of up to 64 bits.
//!
//! A constant divisor becomes a multiplication by its scaled reciprocal, after Granlund and Montgomery, "Division by
//! invariant integers using multiplication".

use super::moves::work_register;
use super::prelude::*;
use crate::ir::{sign_extend, zero_extend};

impl Selector<'_, '_> {
    pub(super) fn divide(&mut self, op: BinaryOp, ty: Ty, to: Operand, left: Source, right: Source) {
        let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
        let wants_quotient = matches!(op, BinaryOp::SDiv | BinaryOp::UDiv);
        let (bits, size) = (bits_of(ty), size_of_scalar(ty));
        let divisor = match right {
            Source::Immediate(value) if signed => sign_extend(value.into(), bits),
            Source::Immediate(value) => zero_extend(value.into(), bits) as i128,
            _ => 0,
        };
        if !signed && divisor.count_ones() == 1 {
            let (op, number) =
                if wants_quotient { (BinaryOp::LShr, divisor.ilog2().into()) } else { (BinaryOp::And, divisor - 1) };
            return self.integer_binary(op, ty, to, left, Source::Immediate(number as i64));
        }
        if divisor.abs() < 2 {
            self.divide_in_hardware(signed, bits, left, right);
            return self.copy(to, if wants_quotient { Rax } else { Rdx }.into(), size);
        }
        self.extend(R11, left, bits, signed, Quad);
        if signed {
            self.signed_quotient(bits, divisor.unsigned_abs() as u64);
        } else {
            self.unsigned_quotient(bits, divisor as u64);
        }
        if !wants_quotient {
            let reg = work_register(to, R11);
            self.multiply_by_constant(Rdx, Rdx.into(), divisor.abs() as i64, Quad);
            self.apply(SUB, Quad, R11.into(), Rdx.into());
            self.load(reg, R11.into(), size);
            return self.copy(to, reg.into(), size);
        }
        if divisor < 0 {
            self.asm.unary(NEG, Quad, Rdx);
        }
        self.copy(to, Rdx.into(), size);
    }

    /// Leaves the quotient in `%rax` and the remainder in `%rdx`.
    fn divide_in_hardware(&mut self, signed: bool, bits: u32, left: Source, right: Source) {
        let size = Size::holding(bits).widened();
        let divisor = if bits == size.bits() && !right.reads(Rdx) {
            self.in_operand(right, size, R11)
        } else {
            self.extend(R11, right, bits, signed, size);
            R11.into()
        };
        self.extend(Rax, left, bits, signed, size);
        if signed {
            self.asm.fixed(if size == Quad { CQTO } else { CLTD });
        } else {
            self.load(Rdx, Source::Immediate(0), Long);
        }
        self.asm.unary(if signed { IDIV } else { DIV }, size, divisor);
    }

    /// `%rdx = %r11 / divisor`, which is no power of two.
    fn unsigned_quotient(&mut self, bits: u32, divisor: u64) {
        // With half the bits spare, the reciprocal needs no further scaling.
        let shift = if bits <= 32 { 0 } else { divisor.ilog2() };
        let (scale, divisor) = (1u128 << (64 + shift), u128::from(divisor));
        let reciprocal = scale / divisor + 1;
        if bits <= 32 || reciprocal * divisor - scale <= 1 << shift {
            self.multiply_high(MUL, reciprocal as u64);
        } else {
            // One more bit is needed. The 65th is added in halves, so that the sum does not overflow.
            self.multiply_high(MUL, ((((2 << shift) - divisor) << 64) / divisor + 1) as u64);
            self.load(Rax, R11.into(), Quad);
            self.apply(SUB, Quad, Rax.into(), Rdx.into());
            self.shift_register(SHR, Quad, Rax, 1);
            self.apply(ADD, Quad, Rdx.into(), Rax.into());
        }
        self.shift_register(SHR, Quad, Rdx, shift);
    }

    /// `%rdx = %r11 / divisor`, rounded towards zero.
    fn signed_quotient(&mut self, bits: u32, divisor: u64) {
        let shift = divisor.ilog2();
        if divisor.is_power_of_two() {
            // A negative dividend first gets `divisor - 1` added.
            self.load(Rdx, R11.into(), Quad);
            self.shift_register(SAR, Quad, Rdx, shift - 1);
            self.shift_register(SHR, Quad, Rdx, 64 - shift);
            self.apply(ADD, Quad, Rdx.into(), R11.into());
            return self.shift_register(SAR, Quad, Rdx, shift);
        }
        if bits <= 32 {
            self.load(Rdx, Source::Immediate(((1 << (32 + shift)) / divisor + 1) as i64), Quad);
            self.asm.binary(IMUL, Quad, Rdx, R11);
            self.shift_register(SAR, Quad, Rdx, 32 + shift);
        } else {
            // The reciprocal has its top bit set, so it counts as negative, and the dividend is added back.
            self.multiply_high(IMUL_WIDE, ((1u128 << (64 + shift)) / u128::from(divisor) + 1) as u64);
            self.apply(ADD, Quad, Rdx.into(), R11.into());
            self.shift_register(SAR, Quad, Rdx, shift);
        }
        self.load(Rax, R11.into(), Quad);
        self.shift_register(SHR, Quad, Rax, 63);
        self.apply(ADD, Quad, Rdx.into(), Rax.into());
    }

    fn multiply_high(&mut self, opcode: &Opcode, factor: u64) {
        self.load(Rax, Source::Immediate(factor as i64), Quad);
        self.asm.unary(opcode, Quad, R11);
    }
}
