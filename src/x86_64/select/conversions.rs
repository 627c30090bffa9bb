//! Casts between scalars.

use super::moves::work_register;
use super::prelude::*;
use super::wide::limb_count;
use crate::ir::{CastOp, Inst};
use crate::x86_64::plan::value_size;

const TWO_TO_63: f32 = 9_223_372_036_854_775_808.0;

/// The bits of the x87 control word that choose rounding towards zero.
const ROUND_TO_ZERO: i64 = 0xc00;

/// What libgcc's routines call a type.
fn mode(ty: Ty) -> &'static str {
    match ty {
        Ty::HALF => "hf",
        Ty::FLOAT => "sf",
        Ty::DOUBLE => "df",
        Ty::X86_FP80 => "xf",
        Ty::FP128 => "tf",
        Ty::I128 => "ti",
        _ => "di",
    }
}

impl Selector<'_, '_> {
    pub(super) fn cast_value(&mut self, op: CastOp, ty: Ty, to: Operand, operand: Value) {
        let from = self.body.type_of(operand);
        if from == Ty::I1 && self.folded(operand).is_some() {
            let test = self.test(operand);
            return self.set_boolean(to, test, size_of_scalar(ty));
        }
        let source = self.operand(operand);
        if let (CastOp::ZExt, Source::Register(_), Operand::Register(reg)) = (op, source, to)
            && self.is_zero_extended(operand)
        {
            return self.load(reg, source, Long);
        }
        self.cast(op, from, ty, to, source);
    }

    /// Whether the code for a value leaves zeros above it in its register. Moves and reloads keep them.
    fn is_zero_extended(&self, value: Value) -> bool {
        use BinaryOp::*;
        let Some(&Inst { op, ty }) = value.as_inst().map(|inst| &self.body[inst]) else { return false };
        match (op, ty) {
            (Op::Load { access, .. }, Ty::I8 | Ty::I16 | Ty::I32) => access.atomic.is_none(),
            (Op::Binary { op: Add | Sub | And | Or | Xor, .. }, Ty::I32) => true,
            (Op::Binary { op: Shl | LShr, right, .. }, Ty::I32) => matches!(self.body.as_int(right), Some(1..32)),
            _ => false,
        }
    }

    pub(super) fn cast(&mut self, op: CastOp, from: Ty, ty: Ty, to: Operand, source: Source) {
        match op {
            CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::PtrToInt | CastOp::IntToPtr => {
                self.resize(from, ty, to, source, op == CastOp::SExt);
            }
            CastOp::Bitcast if Class::of(from) == Class::Memory && Class::of(ty) == Class::Memory => {
                self.copy_bytes(to.address(), Source::Address(source.address()), value_size(self.types, ty));
            }
            CastOp::Bitcast => {
                self.copy(to, source, size_of_scalar(if Class::of(ty) == Class::Memory { from } else { ty }))
            }
            CastOp::FpTrunc | CastOp::FpExt => self.change_precision(from, ty, to, source),
            CastOp::SiToFp | CastOp::UiToFp => self.integer_to_float(from, ty, to, source, op == CastOp::SiToFp),
            CastOp::FpToSi | CastOp::FpToUi => self.float_to_integer(from, ty, to, source, op == CastOp::FpToSi),
        }
    }

    #[inline]
    fn resize(&mut self, from: Ty, ty: Ty, to: Operand, source: Source, signed: bool) {
        let (bits, size) = (bits_of(from), size_of_scalar(ty));
        if bits >= bits_of(ty) {
            self.copy_value(ty, to, source);
        } else if is_wide_integer(ty) {
            self.extend_into(to.address(), limb_count(bits_of(ty)), source, bits, signed);
        } else {
            let reg = work_register(to, Rax);
            self.extend(reg, source, bits, signed, size.widened());
            self.copy(to, reg.into(), size);
        }
    }

    pub(super) fn half_as_float(&mut self, half: Source) -> Source {
        let float = self.temporary(4);
        self.call_routine("__extendhfsf2", &[(Ty::HALF, half)], Some((Ty::FLOAT, float.into())));
        float.into()
    }

    pub(super) fn change_precision(&mut self, from: Ty, ty: Ty, to: Operand, source: Source) {
        match (from, ty) {
            _ if from == ty => self.copy_value(ty, to, source),
            (Ty::HALF, _) => {
                let float = self.half_as_float(source);
                self.change_precision(Ty::FLOAT, ty, to, float);
            }
            (Ty::FP128, _) | (_, Ty::FP128 | Ty::HALF) => {
                let verb = if ty == Ty::FP128 { "__extend" } else { "__trunc" };
                self.call_routine(&[verb, mode(from), mode(ty), "2"].concat(), &[(from, source)], Some((ty, to)));
            }
            (Ty::X86_FP80, _) | (_, Ty::X86_FP80) => {
                self.push_x87(from, source);
                self.pop_x87(ty, to);
            }
            _ => {
                // Converting in place keeps the result from waiting for the register's old value.
                let reg = work_register(to, Xmm14);
                self.load(reg, source, size_of_scalar(from));
                self.asm.binary(CHANGE_PRECISION.at(size_of_scalar(from)), Long, reg, reg);
                self.copy(to, reg.into(), size_of_scalar(ty));
            }
        }
    }

    fn integer_to_float(&mut self, from: Ty, ty: Ty, to: Operand, source: Source, signed: bool) {
        let bits = bits_of(from);
        if bits > 128 {
            self.refuse("converting more than 128 bits to a floating type");
        } else if ty == Ty::HALF {
            // An integer that `float` has to round is too large for `_Float16` anyway.
            self.integer_to_float(from, Ty::FLOAT, Xmm0.into(), source, signed);
            self.change_precision(Ty::FLOAT, ty, to, Xmm0.into());
        } else if bits > 64 || ty == Ty::FP128 {
            let argument = match bits {
                ..=64 => (Ty::I64, self.extended(source, bits, signed, Quad, Rax).into()),
                _ => (Ty::I128, self.whole_limbs(source, bits, signed).into()),
            };
            let verb = if signed { "__float" } else { "__floatun" };
            self.call_routine(&[verb, mode(argument.0), mode(ty)].concat(), &[argument], Some((ty, to)));
        } else {
            let size = if signed && bits <= 32 && ty != Ty::X86_FP80 { Long } else { Quad };
            let integer = self.extended(source, bits, signed, size, Rax);
            let may_look_negative = !signed && bits == 64;
            if ty == Ty::X86_FP80 {
                self.integer_to_x87(to, integer, may_look_negative);
            } else {
                self.integer_to_sse(size_of_scalar(ty), to, (integer, size), may_look_negative);
            }
        }
    }

    fn integer_to_x87(&mut self, to: Operand, integer: Reg, may_look_negative: bool) {
        let copy = self.temporary(8);
        self.store(copy, integer.into(), Quad);
        self.asm.unary(FILDLL, Long, copy);
        if may_look_negative {
            self.if_negative(integer, |this| {
                let correction = this.asm.literal(&(2.0 * TWO_TO_63).to_le_bytes());
                this.asm.unary(FADDS, Long, correction);
            });
        }
        self.pop_x87(Ty::X86_FP80, to);
    }

    fn integer_to_sse(&mut self, precision: Size, to: Operand, (integer, size): (Reg, Size), may_look_negative: bool) {
        let reg = work_register(to, Xmm14);
        self.load(reg, Source::Immediate(0), precision);
        self.asm.binary(FROM_INTEGER.at(precision), size, reg, integer);
        if may_look_negative {
            // Converts half the number, with the bit that drops out kept for rounding, and doubles that.
            self.if_negative(integer, |this| {
                this.load(R11, integer.into(), Quad);
                this.extend(Rax, R11.into(), 1, false, Long);
                this.shift_register(SHR, Quad, R11, 1);
                this.apply(OR, Quad, Rax.into(), R11.into());
                this.asm.binary(FROM_INTEGER.at(precision), Quad, reg, Rax);
                this.asm.binary(ADDS.at(precision), Long, reg, reg);
            });
        }
        self.copy(to, reg.into(), precision);
    }

    fn if_negative(&mut self, reg: Reg, emit: impl FnOnce(&mut Self)) {
        let end = self.asm.new_label();
        self.asm.binary(TEST, Quad, reg, reg);
        self.asm.jump_if(Condition::NoSign, end);
        emit(self);
        self.asm.bind(end);
    }

    fn float_to_integer(&mut self, from: Ty, ty: Ty, to: Operand, source: Source, signed: bool) {
        let (bits, size) = (bits_of(ty), size_of_scalar(ty));
        let may_be_huge = !signed && bits == 64;
        if bits > 128 {
            self.refuse("converting a floating type to more than 128 bits");
        } else if from == Ty::HALF {
            let float = self.half_as_float(source);
            self.float_to_integer(Ty::FLOAT, ty, to, float, signed);
        } else if bits > 64 || from == Ty::FP128 {
            let name = [if signed { "__fix" } else { "__fixuns" }, mode(from), if bits > 64 { "ti" } else { "di" }];
            self.call_routine(&name.concat(), &[(from, source)], Some((ty, to)));
        } else if from == Ty::X86_FP80 {
            self.x87_to_integer(source, may_be_huge);
            self.copy(to, Rax.into(), size);
        } else if may_be_huge {
            self.sse_to_unsigned(from, source);
            self.copy(to, Rax.into(), size);
        } else {
            let (precision, reg) = (size_of_scalar(from), work_register(to, Rax));
            let source = self.in_operand(source, precision, Xmm14);
            // The conversion is signed, so an unsigned result needs a bit to spare.
            let converted = if bits + u32::from(!signed) > 32 { Quad } else { Long };
            self.asm.binary(TO_INTEGER.at(precision), converted, reg, source);
            self.copy(to, reg.into(), size);
        }
    }

    /// A number too large for a signed conversion gives just the top bit. The rest comes from converting the excess.
    fn sse_to_unsigned(&mut self, from: Ty, source: Source) {
        let precision = size_of_scalar(from);
        let limit = if from == Ty::FLOAT { TWO_TO_63.to_bits().into() } else { f64::from(TWO_TO_63).to_bits() };
        self.load(Xmm14, source, precision);
        self.asm.binary(TO_INTEGER.at(precision), Quad, Rax, Xmm14);
        self.if_negative(Rax, |this| {
            this.float_binary(BinaryOp::FSub, from, Xmm14.into(), Xmm14.into(), Source::Immediate(limit as i64));
            this.asm.binary(TO_INTEGER.at(precision), Quad, R11, Xmm14);
            this.apply(OR, Quad, Rax.into(), R11.into());
        });
    }

    /// Like [`Self::sse_to_unsigned`] if the number `may_be_huge`.
    fn x87_to_integer(&mut self, source: Source, may_be_huge: bool) {
        let saved_mode = self.temporary(16);
        let (truncating_mode, result) = (saved_mode.plus(2), saved_mode.plus(8));
        self.asm.unary(FNSTCW, Long, saved_mode);
        self.load(Rax, saved_mode.into(), Word);
        self.apply(OR, Long, Rax.into(), Source::Immediate(ROUND_TO_ZERO));
        self.store(truncating_mode, Rax.into(), Word);
        self.asm.unary(FLDCW, Long, truncating_mode);
        self.push_x87(Ty::X86_FP80, source);
        self.asm.unary(FISTPLL, Long, result);
        self.load(Rax, result.into(), Quad);
        if may_be_huge {
            self.if_negative(Rax, |this| {
                let limit = this.asm.literal(&TWO_TO_63.to_le_bytes());
                this.push_x87(Ty::X86_FP80, source);
                this.asm.unary(FSUBS, Long, limit);
                this.asm.unary(FISTPLL, Long, result);
                this.apply(OR, Quad, Rax.into(), result.into());
            });
        }
        self.asm.unary(FLDCW, Long, saved_mode);
    }
}
