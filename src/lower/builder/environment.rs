//! Floating operations in a function that may test or change the floating-point environment (C11 7.6.1).
//!
//! Each must happen at run time, where it is written, even if its operands are constants or its result is not used.
//! So its operands and its result pass through volatile memory, across which no optimiser folds, moves or drops it.

use crate::ir::fold;
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    pub(super) fn is_floating(&self, value: Value) -> bool {
        self.lane_type(self.type_of(value)).is_float()
    }

    /// Runs `lower`, which makes one operation on `operands`, so that this stays where it is.
    #[cold]
    pub(super) fn pinned(&mut self, operands: &[Value], lower: &dyn Fn(&mut Self, &[Value]) -> Value) -> Value {
        // The integers that go with a floating operand stay as they are: an intrinsic may need a constant.
        let is_conversion = operands.len() == 1;
        let mut pin = |&operand: &Value| {
            if is_conversion || self.is_floating(operand) { self.through_volatile(operand) } else { operand }
        };
        let operands: Vec<Value> = operands.iter().map(&mut pin).collect();
        let result = self.in_default_environment(|this| lower(this, &operands));
        self.through_volatile(result)
    }

    /// x86-64 has no conversion to or from a 64-bit unsigned integer. The usual stand-ins raise exceptions that are
    /// not due, or make a negative zero when rounding downwards.
    #[cold]
    pub(super) fn pinned_conversion(&mut self, op: CastOp, operand: Value, to: Ty, name: Name) -> Value {
        let from = self.type_of(operand);
        if op == CastOp::FpToUi && to == Ty::I64 {
            let (limit, zero) = (fold::float(&mut self.ir.body, from, 2_f64.powi(63)), self.zero(from));
            let is_huge = self.fcmp(FloatPredicate::Oge, operand, limit, Hint::Fenv);
            let excess = self.select(is_huge, limit, zero, Hint::Fenv);
            let rest = self.binary(BinaryOp::FSub, operand, excess, Hint::Fenv);
            let low_bits = self.cast(CastOp::FpToSi, rest, to, Hint::Fenv);
            let top_bit = self.cast(CastOp::ZExt, is_huge, to, Hint::Fenv);
            let top_bit = self.binary_with(BinaryOp::Shl, top_bit, 63, Hint::Fenv);
            return self.binary(BinaryOp::Xor, low_bits, top_bit, Hint::Fenv);
        }
        let converted = self.pinned(&[operand], &|this, only| this.cast(op, only[0], to, name));
        let may_be_negative_zero = op == CastOp::UiToFp && from == Ty::I64;
        if may_be_negative_zero { self.intrinsic(Intrinsic::Fabs, to, &[converted], Hint::Fenv) } else { converted }
    }

    /// Runs `lower` with floating operations free to be folded.
    pub fn in_default_environment<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.accesses_environment);
        let result = lower(self);
        self.accesses_environment = outer;
        result
    }

    fn through_volatile(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        let is_number = if ty.is_derived() { self.lane_type(ty).is_float() } else { ty.is_float() || ty.is_int() };
        if !is_number {
            return value;
        }
        let slot = self.slot(ty, self.cx.ir_types().align(ty), Hint::Fenv);
        self.store(value, slot, true);
        self.load(slot, true, Name::NONE)
    }
}
