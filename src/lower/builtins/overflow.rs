//! `__builtin_add_overflow` and its kin, behind `<stdckdint.h>` (C23 7.20). Each stores the exact result, wrapped,
//! and tells whether that changed it. The two operands and the result may have three different types.

use crate::lower::prelude::*;
use crate::lower::types::Lowered;
use crate::sema::builtins::Arithmetic;

/// The wrapped result, and whether it differs from the exact one.
type Checked = (Value, Value);

impl FunctionLowerer<'_> {
    pub(super) fn checked_arithmetic(&mut self, operation: Arithmetic, arguments: &[&Expr]) -> Value {
        let result_ty = self.unit.types.pointee(arguments[2].ty).expect("the result goes through a pointer");
        let types @ [left, right, result] = [arguments[0].ty, arguments[1].ty, result_ty].map(|ty| self.cx.lower(ty));
        let is_product = operation == Arithmetic::Multiply;
        // A product in a type one bit wider than a register is slow, so these two cases do without.
        let has_mixed_signs =
            is_product && left.signed != right.signed && width(left).max(width(right)) >= width(result);
        let only_result_is_signed = is_product && !left.signed && !right.signed && result.signed;
        let mut values = [Value::NULL; 2];
        for index in if has_mixed_signs && right.signed { [1, 0] } else { [0, 1] } {
            values[index] = self.scalar(arguments[index]);
        }
        let target = self.pointee(arguments[2]);
        let (wrapped, overflows) = match values {
            [signed, unsigned] if has_mixed_signs && left.signed => self.mixed_product(signed, unsigned, result),
            [unsigned, signed] if has_mixed_signs => self.mixed_product(signed, unsigned, result),
            _ if only_result_is_signed && left.value == result.value && right.value == result.value => {
                let (product, overflows) = self.with_overflow(Intrinsic::UMulWithOverflow, values);
                let is_too_large = self.icmp_with(IntPredicate::Ugt, product, largest_signed(result), Hint::None);
                (product, self.binary(BinaryOp::Or, overflows, is_too_large, Hint::None))
            }
            _ => self.in_encompassing_type(operation, values, types),
        };
        self.initialize_scalar(wrapped, target);
        overflows
    }

    /// At most one of the two steps can carry.
    pub(super) fn with_carry(&mut self, operation: Arithmetic, arguments: &[&Expr]) -> Value {
        let intrinsic =
            if operation == Arithmetic::Add { Intrinsic::UAddWithOverflow } else { Intrinsic::USubWithOverflow };
        let (values, carry_out) = (self.scalars(&arguments[..3]), self.pointee(arguments[3]));
        let (partial, first) = self.with_overflow(intrinsic, [values[0], values[1]]);
        let (result, second) = self.with_overflow(intrinsic, [partial, values[2]]);
        let carries = self.binary(BinaryOp::Or, first, second, Hint::None);
        let carry = self.resize(carries, self.type_of(result), false, Name::NONE);
        self.initialize_scalar(carry, carry_out);
        result
    }

    fn with_overflow(&mut self, intrinsic: Intrinsic, values: [Value; 2]) -> Checked {
        let fields = [self.type_of(values[0]), Ty::I1];
        let pair = self.cx.ir_types_mut().unnamed_struct(&fields, false);
        let outcome = self.intrinsic(intrinsic, pair, &values, Name::NONE);
        let overflows = self.extract(outcome, 1, Hint::None);
        (self.extract(outcome, 0, Hint::None), overflows)
    }

    /// Does the operation in a type that holds every value of all three `types`.
    fn in_encompassing_type(&mut self, operation: Arithmetic, values: [Value; 2], types: [Lowered; 3]) -> Checked {
        let signed = types.iter().any(|ty| ty.signed);
        let wide = Ty::int(types.iter().fold(1, |bits, &ty| bits.max(width(ty) + u32::from(signed && !ty.signed))));
        let intrinsic = match (operation, signed) {
            (Arithmetic::Add, true) => Intrinsic::SAddWithOverflow,
            (Arithmetic::Add, false) => Intrinsic::UAddWithOverflow,
            (Arithmetic::Subtract, true) => Intrinsic::SSubWithOverflow,
            (Arithmetic::Subtract, false) => Intrinsic::USubWithOverflow,
            (Arithmetic::Multiply, true) => Intrinsic::SMulWithOverflow,
            (Arithmetic::Multiply, false) => Intrinsic::UMulWithOverflow,
        };
        let values = [0, 1].map(|index| self.resize(values[index], wide, types[index].signed, Name::NONE));
        let (exact, overflows) = self.with_overflow(intrinsic, values);
        let wrapped = self.resize(exact, types[2].value, false, Name::NONE);
        if wrapped == exact {
            return (wrapped, overflows);
        }
        let kept = self.resize(wrapped, wide, types[2].signed, Name::NONE);
        let is_cut = self.icmp(IntPredicate::Ne, exact, kept, Hint::None);
        (wrapped, self.binary(BinaryOp::Or, overflows, is_cut, Hint::None))
    }

    /// Multiplies the magnitudes, and then gives the product its sign. `result` is no wider than the operands.
    fn mixed_product(&mut self, signed: Value, unsigned: Value, result: Lowered) -> Checked {
        let ty = [signed, unsigned].map(|value| self.type_of(value)).into_iter().max_by_key(|ty| ty.int_bits());
        let ty = ty.expect("there are two operands");
        let (signed, unsigned) =
            (self.resize(signed, ty, true, Name::NONE), self.resize(unsigned, ty, false, Name::NONE));
        let is_negative = self.icmp_with(IntPredicate::Slt, signed, 0, Hint::None);
        let magnitude = self.negated_if(is_negative, signed);
        let (product, overflows) = self.with_overflow(Intrinsic::UMulWithOverflow, [magnitude, unsigned]);
        let overflows = if result.signed {
            let (largest, one_more) =
                (self.int(ty, largest_signed(result)), self.resize(is_negative, ty, false, Name::NONE));
            let limit = self.binary(BinaryOp::Add, largest, one_more, Hint::None);
            let is_too_large = self.icmp(IntPredicate::Ugt, product, limit, Hint::None);
            self.binary(BinaryOp::Or, overflows, is_too_large, Hint::None)
        } else {
            let is_not_zero = self.icmp_with(IntPredicate::Ne, product, 0, Hint::None);
            let is_too_small = self.binary(BinaryOp::And, is_negative, is_not_zero, Hint::None);
            let overflows = self.binary(BinaryOp::Or, overflows, is_too_small, Hint::None);
            if ty == result.value {
                overflows
            } else {
                let is_too_large =
                    self.icmp_with(IntPredicate::Ugt, product, largest_signed(result) * 2 + 1, Hint::None);
                self.binary(BinaryOp::Or, overflows, is_too_large, Hint::None)
            }
        };
        let exact = self.negated_if(is_negative, product);
        (self.resize(exact, result.value, false, Name::NONE), overflows)
    }

    fn negated_if(&mut self, condition: Value, value: Value) -> Value {
        let negated = self.negate_part(value, Hint::None);
        self.select(condition, negated, value, Hint::None)
    }
}

fn width(ty: Lowered) -> u32 {
    ty.value.int_bits().expect("the type is an integer")
}

/// The greatest value of a signed type as wide as `ty`.
fn largest_signed(ty: Lowered) -> i128 {
    i128::MAX >> (128 - width(ty))
}
