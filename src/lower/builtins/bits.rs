//! Integer builtins: counting and moving bits.

use crate::lower::prelude::*;
use crate::sema::builtins::Builtin;

impl FunctionLowerer<'_> {
    pub(super) fn bit_builtin(&mut self, builtin: Builtin, arguments: &[&Expr], result: Type) -> Value {
        let (value, result) = (self.scalar(arguments[0]), self.cx.value_type(result));
        let ty = self.type_of(value);
        let count = match builtin {
            Builtin::CountLeadingZeros | Builtin::CountTrailingZeros => {
                return self.count_zeros(builtin, value, arguments.get(1).copied(), result);
            }
            Builtin::CountRedundantSignBits => {
                let is_negative = self.icmp_with(IntPredicate::Slt, value, 0, Hint::Isneg);
                let inverse = self.not(value, Hint::Not);
                let magnitude = self.select(is_negative, inverse, value, Hint::None);
                let zeros = self.intrinsic(Intrinsic::Ctlz, ty, &[magnitude, Value::FALSE], Name::NONE);
                let one = self.int(ty, 1);
                self.flagged(BinaryOp::Sub, ArithmeticFlags::NUW, zeros, one, Hint::None)
            }
            Builtin::FindFirstSet => {
                let zeros = self.intrinsic(Intrinsic::Cttz, ty, &[value, Value::TRUE], Name::NONE);
                let position = self.binary_with(BinaryOp::Add, zeros, 1, Hint::None);
                let (is_zero, zero) = (self.icmp_with(IntPredicate::Eq, value, 0, Hint::Iszero), self.zero(ty));
                self.select(is_zero, zero, position, Hint::Ffs)
            }
            Builtin::PopCount => self.intrinsic(Intrinsic::Ctpop, ty, &[value], Name::NONE),
            Builtin::Parity => {
                let ones = self.intrinsic(Intrinsic::Ctpop, ty, &[value], Name::NONE);
                self.binary_with(BinaryOp::And, ones, 1, Hint::None)
            }
            Builtin::ByteSwap => self.intrinsic(Intrinsic::Bswap, ty, &[value], Name::NONE),
            Builtin::BitReverse => self.intrinsic(Intrinsic::BitReverse, ty, &[value], Name::NONE),
            Builtin::RotateLeft | Builtin::RotateRight => {
                let amount = self.scalar(arguments[1]);
                let amount = self.resize(amount, ty, false, Name::NONE);
                let intrinsic = if builtin == Builtin::RotateLeft { Intrinsic::Fshl } else { Intrinsic::Fshr };
                self.intrinsic(intrinsic, ty, &[value, value, amount], Name::NONE)
            }
            _ => self.intrinsic(Intrinsic::Abs, ty, &[value, (!self.unit.dialect.wrapv).into()], Name::NONE),
        };
        self.resize(count, result, false, Hint::Cast)
    }

    /// `clz` or `ctz`. With no value `for_zero`, that of zero is undefined, though AArch64 gives the width.
    fn count_zeros(&mut self, builtin: Builtin, value: Value, for_zero: Option<&Expr>, result: Ty) -> Value {
        let intrinsic = if builtin == Builtin::CountLeadingZeros { Intrinsic::Ctlz } else { Intrinsic::Cttz };
        let zero_is_poison = for_zero.is_some() || self.cx.target() == Target::X86_64;
        let count = self.intrinsic(intrinsic, self.type_of(value), &[value, zero_is_poison.into()], Name::NONE);
        let count = self.resize(count, result, false, Hint::Cast);
        let Some(for_zero) = for_zero else { return count };
        let (is_zero, for_zero) = (self.icmp_with(IntPredicate::Eq, value, 0, Hint::Iszero), self.scalar(for_zero));
        self.select(is_zero, for_zero, count, Hint::None)
    }
}
