//! Floating-point builtins: the `<math.h>` functions that LLVM has instructions for, and the classification and
//! comparison macros of C11 7.12.3 and 7.12.14.

use crate::ir::fold;
use crate::lower::prelude::*;
use crate::sema::builtins::{FloatClass, FloatComparison, MathFunction};

/// The masks of `llvm.is.fpclass`.
const NAN: i32 = 0b00_0000_0011;
const INFINITE: i32 = 0b10_0000_0100;
const NORMAL: i32 = 0b01_0000_1000;
const SUBNORMAL: i32 = 0b00_1001_0000;
const ZERO: i32 = 0b00_0110_0000;
const SIGNALLING: i32 = 0b00_0000_0001;
const FINITE: i32 = 0b01_1111_1000;

impl FunctionLowerer<'_> {
    /// `None` if the function must be called, as one that sets `errno` must.
    pub(super) fn math_builtin(&mut self, function: MathFunction, arguments: &[&Expr]) -> Option<Value> {
        let intrinsic = match function {
            MathFunction::Fabs => Intrinsic::Fabs,
            MathFunction::Copysign => Intrinsic::CopySign,
            MathFunction::Ceil => Intrinsic::Ceil,
            MathFunction::Floor => Intrinsic::Floor,
            MathFunction::Trunc => Intrinsic::Trunc,
            MathFunction::Rint => Intrinsic::Rint,
            MathFunction::Nearbyint => Intrinsic::NearbyInt,
            MathFunction::Round => Intrinsic::Round,
            // The instructions that LLVM chooses raise "invalid" for a quiet NaN.
            MathFunction::Fmax | MathFunction::Fmin if self.accesses_environment => return None,
            MathFunction::Fmax => Intrinsic::MaxNum,
            MathFunction::Fmin => Intrinsic::MinNum,
            // glibc's never sets `errno`.
            MathFunction::Fma => Intrinsic::Fma,
            MathFunction::Sqrt if !self.unit.dialect.math_errno => Intrinsic::Sqrt,
            MathFunction::Sqrt | MathFunction::Fmod => return None,
        };
        let values = self.scalars(arguments);
        Some(self.intrinsic(intrinsic, self.type_of(values[0]), &values, Name::NONE))
    }

    pub(super) fn classify(&mut self, class: FloatClass, argument: &Expr) -> Value {
        let value = self.scalar(argument);
        let mut is_in = |mask| {
            let mask = self.int(Ty::I32, mask);
            self.intrinsic(Intrinsic::IsFpClass, Ty::I1, &[value, mask], Name::NONE)
        };
        let holds = match class {
            FloatClass::IsNan => is_in(NAN),
            FloatClass::IsInfinite => is_in(INFINITE),
            FloatClass::IsFinite => is_in(FINITE),
            FloatClass::IsNormal => is_in(NORMAL),
            FloatClass::IsSubnormal => is_in(SUBNORMAL),
            FloatClass::IsZero => is_in(ZERO),
            FloatClass::IsSignalling => is_in(SIGNALLING),
            FloatClass::SignBit => self.sign_bit(value),
            FloatClass::InfinitySign => {
                let (is_infinite, is_negative) = (self.is_infinite(value).0, self.sign_bit(value));
                let [minus, plus, zero] = [-1, 1, 0].map(|number| self.int(Ty::I32, number));
                let sign = self.select(is_negative, minus, plus, Hint::None);
                return self.select(is_infinite, sign, zero, Hint::None);
            }
        };
        self.cast(CastOp::ZExt, holds, Ty::I32, Name::NONE)
    }

    fn sign_bit(&mut self, value: Value) -> Value {
        let width = self.type_of(value).scalar_bits().expect("a float has a width");
        let bits = self.cast(CastOp::Bitcast, value, Ty::int(width), Name::NONE);
        self.icmp_with(IntPredicate::Slt, bits, 0, Hint::None)
    }

    /// Whether a value is infinite, and its magnitude.
    fn is_infinite(&mut self, value: Value) -> (Value, Value) {
        let ty = self.type_of(value);
        let magnitude = self.intrinsic(Intrinsic::Fabs, ty, &[value], Name::NONE);
        let infinity = fold::float(&mut self.ir.body, ty, f64::INFINITY);
        (self.fcmp(FloatPredicate::Oeq, magnitude, infinity, Hint::Isinf), magnitude)
    }

    /// The arguments are the answers for NaN, infinite, normal, subnormal and zero, then the value.
    pub(super) fn fpclassify(&mut self, arguments: &[&Expr]) -> Value {
        let (value, end) = (self.scalar(arguments[5]), self.ir.appended_block(Hint::FpclassifyEnd));
        let (ty, mut incoming) = (self.type_of(value), Vec::new());
        let mut answer_if = |this: &mut Self, holds, answer: usize, otherwise| {
            let (answer, next) = (this.scalar(arguments[answer]), this.ir.appended_block(otherwise));
            incoming.push((this.ir.ensure_block(), answer));
            this.ir.branch(holds, end, next);
            this.ir.open(next);
        };
        let zero = self.zero(ty);
        let is_zero = self.fcmp(FloatPredicate::Oeq, value, zero, Hint::Iszero);
        answer_if(self, is_zero, 4, Hint::FpclassifyNotZero);
        let is_nan = self.fcmp(FloatPredicate::Uno, value, value, Hint::Cmp);
        answer_if(self, is_nan, 0, Hint::FpclassifyNotNan);
        let (is_infinite, magnitude) = self.is_infinite(value);
        answer_if(self, is_infinite, 1, Hint::FpclassifyNotInf);
        let least = self.ir.body.constant(Constant::Float(ty, fold::smallest_normal(ty)));
        let is_normal = self.fcmp(FloatPredicate::Uge, magnitude, least, Hint::Isnormal);
        let answers = self.scalars(&arguments[2..4]);
        let answer = self.select(is_normal, answers[0], answers[1], Hint::None);
        incoming.push((self.ir.ensure_block(), answer));
        self.ir.jump(end);
        self.ir.open(end);
        self.phi(&incoming, Hint::FpclassifyResult)
    }

    pub(super) fn quiet_comparison(&mut self, comparison: FloatComparison, arguments: &[&Expr]) -> Value {
        let predicate = match comparison {
            FloatComparison::Greater => FloatPredicate::Ogt,
            FloatComparison::GreaterEqual => FloatPredicate::Oge,
            FloatComparison::Less => FloatPredicate::Olt,
            FloatComparison::LessEqual => FloatPredicate::Ole,
            FloatComparison::LessGreater => FloatPredicate::One,
            FloatComparison::Unordered => FloatPredicate::Uno,
        };
        let values = self.scalars(arguments);
        let holds = self.fcmp(predicate, values[0], values[1], Hint::Cmp);
        self.cast(CastOp::ZExt, holds, Ty::I32, Name::NONE)
    }
}
