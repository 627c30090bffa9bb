//! Floating-point arithmetic: SSE for `float` and `double`, the x87 for `long double`, and libgcc for `__float128`.
//! `_Float16` is computed as `float`, which rounds the same for these operations.

use super::integers::commuted;
use super::moves::{work_register, work_register_for, work_register_sparing};
use super::prelude::*;
use crate::ir::FloatPredicate;
use smallvec::SmallVec;

impl Selector<'_, '_> {
    /// Leaves `%xmm15` alone for `float` and `double`.
    pub(super) fn float_binary(&mut self, op: BinaryOp, ty: Ty, to: Operand, left: Source, right: Source) {
        let (sse, x87, routine) = match op {
            BinaryOp::FAdd => (ADDS, FADDP, "__addtf3"),
            BinaryOp::FSub => (SUBS, FSUBP, "__subtf3"),
            BinaryOp::FMul => (MULS, FMULP, "__multf3"),
            _ => (DIVS, FDIVP, "__divtf3"),
        };
        match ty {
            Ty::X86_FP80 => {
                self.push_x87(ty, right);
                self.push_x87(ty, left);
                self.asm.fixed(x87);
                self.pop_x87(ty, to);
            }
            Ty::FP128 => self.call_routine(routine, &[(ty, left), (ty, right)], Some((ty, to))),
            Ty::HALF => {
                let [left, right] = [left, right].map(|half| self.half_as_float(half));
                self.float_binary(op, Ty::FLOAT, Xmm0.into(), left, right);
                self.change_precision(Ty::FLOAT, ty, to, Xmm0.into());
            }
            _ => {
                let commutes = matches!(op, BinaryOp::FAdd | BinaryOp::FMul);
                let (left, right) = if commutes { commuted(to, left, right) } else { (left, right) };
                self.sse_binary(sse, size_of_scalar(ty), to, left, right);
            }
        }
    }

    fn sse_binary(&mut self, opcodes: &Precisions, size: Size, to: Operand, left: Source, right: Source) {
        let reg = work_register_for(to, left, right, Xmm14);
        self.load(reg, left, size);
        let right = self.in_operand(right, size, Xmm15);
        self.asm.binary(opcodes.at(size), Long, reg, right);
        self.copy(to, reg.into(), size);
    }

    /// `minsd` is exactly `a < b ? a : b`, for NaNs and zeros too.
    pub(super) fn try_minimum_or_maximum(&mut self, ty: Ty, to: Operand, condition: Value, a: Value, b: Value) -> bool {
        let Some(Op::FCmp { predicate, left, right }) = self.folded(condition).map(|inst| self.body[inst].op) else {
            return false;
        };
        let opcodes = match (predicate, (left, right) == (a, b), (left, right) == (b, a)) {
            (FloatPredicate::Olt, true, _) | (FloatPredicate::Ogt, _, true) => MINS,
            (FloatPredicate::Ogt, true, _) | (FloatPredicate::Olt, _, true) => MAXS,
            _ => return false,
        };
        let (a, b) = (self.source(a), self.source(b));
        self.sse_binary(opcodes, size_of_scalar(ty), to, a, b);
        true
    }

    /// The baseline has no fused instruction, so the product is rounded.
    pub(super) fn multiply_add(&mut self, ty: Ty, to: Operand, [left, right, addend]: [Source; 3]) {
        let product: Operand = match Class::of(ty) {
            Class::Float => work_register_sparing(to, addend, Xmm15).into(),
            _ => self.temporary(16).into(),
        };
        self.float_binary(BinaryOp::FMul, ty, product, left, right);
        self.float_binary(BinaryOp::FAdd, ty, to, product.into(), addend);
    }

    pub(super) fn push_x87(&mut self, ty: Ty, source: Source) {
        let address = match source {
            Source::Memory(address) => address,
            _ => {
                let copy = self.temporary(8);
                self.store(copy, source, size_of_scalar(ty));
                copy
            }
        };
        self.asm.unary(x87_opcodes(ty).0, Long, address);
    }

    pub(super) fn pop_x87(&mut self, ty: Ty, to: Operand) {
        let address = match to {
            Operand::Memory(address) => address,
            Operand::Register(_) => self.temporary(8),
        };
        self.asm.unary(x87_opcodes(ty).1, Long, address);
        self.copy(to, address.into(), size_of_scalar(ty));
    }

    pub(super) fn compare_floats(&mut self, predicate: FloatPredicate, ty: Ty, left: Source, right: Source) -> Test {
        use FloatPredicate::*;
        // An unordered comparison sets the flags as "below" and "equal" do.
        let (test, is_swapped) = match predicate {
            Oeq => (Test::OrderedEqual, false),
            Une => (Test::UnorderedOrUnequal, false),
            One => (Condition::NotEqual.into(), false),
            Uno => (Condition::Parity.into(), false),
            Ogt | Olt => (Condition::Above.into(), predicate == Olt),
            Oge | Ole => (Condition::AboveOrEqual.into(), predicate == Ole),
            Uge => (Condition::BelowOrEqual.into(), true),
        };
        let (first, second) = if is_swapped { (right, left) } else { (left, right) };
        match ty {
            Ty::FP128 => return self.compare_quads(predicate, left, right).into(),
            Ty::HALF => {
                let [left, right] = [left, right].map(|half| self.half_as_float(half));
                return self.compare_floats(predicate, Ty::FLOAT, left, right);
            }
            Ty::X86_FP80 => {
                self.push_x87(ty, second);
                self.push_x87(ty, first);
                self.asm.fixed(FUCOMIP);
                self.asm.fixed(FPOP);
            }
            _ => {
                let size = size_of_scalar(ty);
                let (first, second) = (self.in_register(first, size, Xmm14), self.in_operand(second, size, Xmm15));
                self.asm.binary(UCOMIS.at(size), Long, first, second);
            }
        }
        test
    }

    /// Each routine gives a number that compares with zero as its name says, and fails to for a NaN.
    fn compare_quads(&mut self, predicate: FloatPredicate, left: Source, right: Source) -> Condition {
        use FloatPredicate::*;
        let operands = [(Ty::FP128, left), (Ty::FP128, right)];
        let (routine, holds) = match predicate {
            Oeq | Une => ("__eqtf2", IntPredicate::Eq),
            Olt | Uge => ("__lttf2", IntPredicate::Slt),
            Ole => ("__letf2", IntPredicate::Sle),
            Ogt => ("__gttf2", IntPredicate::Sgt),
            Oge => ("__getf2", IntPredicate::Sge),
            Uno => ("__unordtf2", IntPredicate::Eq),
            One => {
                let is_less = self.temporary(1);
                let less = self.compare_quads(Olt, left, right);
                self.set_boolean(is_less.into(), less.into(), Byte);
                let greater = self.compare_quads(Ogt, left, right);
                self.set_boolean(Rax.into(), greater.into(), Byte);
                self.apply(OR, Byte, Rax.into(), is_less.into());
                return Condition::NotEqual;
            }
        };
        self.call_routine(routine, &operands, None);
        let is_ordered = matches!(predicate, Oeq | Olt | Ole | Ogt | Oge);
        let holds = if is_ordered { holds } else { holds.inverse() };
        self.compare_integers(holds, Ty::I32, Rax.into(), Source::Immediate(0))
    }

    pub(super) fn negate_float(&mut self, ty: Ty, to: Operand, source: Source) {
        self.change_sign_bit(ty, to, source, (XORPS, XOR), false);
    }

    pub(super) fn float_magnitude(&mut self, ty: Ty, to: Operand, source: Source) {
        self.change_sign_bit(ty, to, source, (ANDPS, AND), true);
    }

    /// Combines a float with a mask of its sign bit, or of all the others.
    fn change_sign_bit(
        &mut self,
        ty: Ty,
        to: Operand,
        source: Source,
        opcodes: (&Opcode, &Arithmetic),
        is_inverted: bool,
    ) {
        if Class::of(ty) == Class::Memory {
            self.copy_value(ty, to, source);
            let mask = Source::Immediate(if is_inverted { 0x7f } else { 0x80 });
            return self.apply(opcodes.1, Byte, sign_byte(ty, to.address()).into(), mask);
        }
        let sign = 1u128 << (bits_of(ty) - 1);
        let mask = self.asm.literal(&(sign - u128::from(is_inverted)).to_le_bytes());
        let (size, reg) = (size_of_scalar(ty), work_register(to, Xmm14));
        self.load(reg, source, size);
        self.asm.binary(opcodes.0, Long, reg, mask);
        self.copy(to, reg.into(), size);
    }

    pub(super) fn copy_sign(&mut self, ty: Ty, to: Operand, magnitude: Source, sign: Source) {
        if Class::of(ty) == Class::Memory {
            self.float_magnitude(ty, to, magnitude);
            self.load(Rax, sign_byte(ty, sign.address()).into(), Byte);
            self.apply(AND, Byte, Rax.into(), Source::Immediate(0x80));
            return self.apply(OR, Byte, sign_byte(ty, to.address()).into(), Rax.into());
        }
        self.change_sign_bit(ty, Xmm15.into(), sign, (ANDPS, AND), false);
        self.float_magnitude(ty, Xmm14.into(), magnitude);
        self.asm.binary(ORPS, Long, Xmm14, Xmm15);
        self.copy(to, Xmm14.into(), size_of_scalar(ty));
    }

    pub(super) fn square_root(&mut self, ty: Ty, to: Operand, source: Source) {
        if Class::of(ty) == Class::Memory {
            return self.call_libm("sqrt", ty, to, &[source]);
        }
        let (size, reg) = (size_of_scalar(ty), work_register(to, Xmm14));
        self.load(reg, source, size);
        self.asm.binary(SQRTS.at(size), Long, reg, reg);
        self.copy(to, reg.into(), size);
    }

    /// Calls the function of `<math.h>` for this type, whose operands have that type too.
    pub(super) fn call_libm(&mut self, name: &str, ty: Ty, to: Operand, operands: &[Source]) {
        let suffix = match ty {
            Ty::HALF => {
                let floats: SmallVec<[Source; 3]> = operands.iter().map(|&half| self.half_as_float(half)).collect();
                self.call_libm(name, Ty::FLOAT, Xmm0.into(), &floats);
                return self.change_precision(Ty::FLOAT, ty, to, Xmm0.into());
            }
            Ty::FLOAT => "f",
            Ty::X86_FP80 => "l",
            Ty::FP128 => "f128",
            _ => "",
        };
        let operands: SmallVec<[(Ty, Source); 3]> = operands.iter().map(|&operand| (ty, operand)).collect();
        self.call_routine(&[name, suffix].concat(), &operands, Some((ty, to)));
    }
}

fn x87_opcodes(ty: Ty) -> (&'static Opcode, &'static Opcode) {
    match ty {
        Ty::FLOAT => (FLDS, FSTPS),
        Ty::DOUBLE => (FLDL, FSTPL),
        _ => (FLDT, FSTPT),
    }
}

fn sign_byte(ty: Ty, address: Address) -> Address {
    address.plus(bits_of(ty) as i32 / 8 - 1)
}
