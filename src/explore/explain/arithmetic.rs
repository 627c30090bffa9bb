//! Operators, comparisons, conversions, and the parts of vectors and aggregates.

use super::Explainer;
use crate::ir::{ArithmeticFlags, BinaryOp, CastOp, FloatPredicate, Hint, InstId, IntPredicate, Ty, Value};

impl Explainer<'_> {
    pub(super) fn binary(&mut self, inst: InstId, op: BinaryOp, a: Value, b: Value, flags: ArithmeticFlags) -> String {
        use BinaryOp::*;
        let (sign, remark) = match op {
            Add | FAdd => ("+", ""),
            Sub | FSub => ("−", ""),
            Mul | FMul => ("×", ""),
            FDiv => ("÷", ""),
            SDiv => ("÷", ", as signed numbers, rounded towards zero"),
            UDiv => ("÷", ", as unsigned numbers, rounded down"),
            SRem => ("%", ", as signed numbers: the remainder has the sign of the first"),
            URem => ("%", ", as unsigned numbers"),
            Shl => ("<<", ", with zeros shifted in"),
            LShr => (">>", ", with zeros shifted in, as for an unsigned number"),
            AShr => (">>", ", with copies of the sign bit shifted in"),
            And => ("&", ", bit by bit"),
            Or => ("|", ", bit by bit"),
            Xor if self.body.as_int(b) == Some(-1) => ("^", ", which flips every bit: LLVM has no `not`"),
            Xor => ("^", ", bit by bit"),
        };
        let mut text = format!("{} = {} {sign} {}{remark}.", self.value(inst), self.value(a), self.value(b));
        for (flag, meaning) in [
            (
                ArithmeticFlags::NSW,
                "\n`nsw` (no signed wrap): signed overflow is undefined in C, so passes assume none.",
            ),
            (ArithmeticFlags::NUW, "\n`nuw` (no unsigned wrap): the result is known to fit."),
            (ArithmeticFlags::EXACT, "\n`exact`: nothing is left over."),
        ] {
            text.extend(flags.contains(flag).then_some(meaning));
        }
        if let (Add | Sub | Mul, true, Some(bits)) = (op, flags.is_empty(), self.body[inst].ty.int_bits()) {
            text += &format!("\nWithout `nsw`, the result wraps around in {bits} bits.");
        }
        text + self.part_played(inst)
    }

    pub(super) fn integer_comparison(&mut self, inst: InstId, predicate: IntPredicate, a: Value, b: Value) -> String {
        use IntPredicate::*;
        let sign = match predicate {
            Eq => "=",
            Ne => "≠",
            Slt | Ult => "<",
            Sle | Ule => "≤",
            Sgt | Ugt => ">",
            Sge | Uge => "≥",
        };
        let remark = match predicate {
            Eq | Ne => "",
            _ if predicate.is_signed() => ", as signed numbers",
            _ => ", as unsigned numbers",
        };
        self.comparison(inst, a, sign, b, remark)
    }

    pub(super) fn float_comparison(&mut self, inst: InstId, predicate: FloatPredicate, a: Value, b: Value) -> String {
        use FloatPredicate::*;
        let sign = match predicate {
            Oeq => "=",
            One | Une => "≠",
            Olt => "<",
            Ole => "≤",
            Ogt => ">",
            Oge | Uge => "≥",
            Uno => return self.comparison(inst, a, "or", b, " is a NaN"),
        };
        let is_ordered = matches!(predicate, Oeq | One | Olt | Ole | Ogt | Oge);
        let remark = if is_ordered { ", and false if either is a NaN" } else { " or either is a NaN" };
        self.comparison(inst, a, sign, b, remark)
    }

    fn comparison(&mut self, inst: InstId, a: Value, sign: &str, b: Value, remark: &str) -> String {
        let (result, a, b) = (self.value(inst), self.value(a), self.value(b));
        format!("{result} is true if {a} {sign} {b}{remark}.{}", self.part_played(inst))
    }

    pub(super) fn cast(&mut self, inst: InstId, op: CastOp, operand: Value) -> String {
        use CastOp::*;
        let (source, target) = (self.body.type_of(operand), self.body[inst].ty);
        let how = match op {
            Trunc => "the high bits are dropped",
            ZExt if source == Ty::I1 => "true becomes 1 and false 0",
            ZExt => "the new bits are zeros, which keeps an unsigned value",
            SExt => "the new bits copy the sign bit, which keeps a signed value",
            FpTrunc => "it is rounded to the nearest value of that type",
            FpExt => "its value stays the same",
            FpToSi => "the fraction is dropped, and the result is signed",
            FpToUi => "the fraction is dropped, and the result is unsigned",
            SiToFp => "it is read as signed, and rounded if it has too many digits",
            UiToFp => "it is read as unsigned, and rounded if it has too many digits",
            PtrToInt => "the address becomes a number",
            IntToPtr => "the number becomes an address",
            Bitcast => "the same bits are read as the other type",
        };
        let (result, operand, source, target) =
            (self.value(inst), self.value(operand), self.ty(source), self.ty(target));
        format!("{result} is {operand} converted from {source} to {target}: {how}.{}", self.part_played(inst))
    }

    /// Why there is an instruction that the C does not spell out, which its name tells.
    fn part_played(&self, inst: InstId) -> &'static str {
        use Hint::*;
        match self.body.origin(inst).name.hint {
            Tobool => "\nIn C, a condition holds if it is not zero.",
            Idxprom | IdxExt => "\nAn index is widened to the size of a pointer.",
            ShProm => "\nLLVM wants both operands of a shift to have one type.",
            LnotExt | LandExt | LorExt => "\nIn C, `!`, `&&` and `||` give an `int`.",
            Storedv | Loadedv => {
                "\nA `_Bool` or `_BitInt` has just its own bits as a value, and whole bytes in memory."
            }
            SubPtrLhsCast | SubPtrRhsCast | SubPtrSub | SubPtrDiv => {
                "\nSubtracting pointers gives the distance in bytes, divided by the size of an element."
            }
            BfShl | BfAshr | BfLshr | BfClear | BfCast | BfValue | BfSet | BfResultShl | BfResultAshr => {
                "\nA bit-field shares its bytes with its neighbours, so it is reached with shifts and masks."
            }
            _ => "",
        }
    }

    pub(super) fn extract(&mut self, inst: InstId, whole: Value, part: &str) -> String {
        format!("{} is {part} of the value {}, counting from 0.", self.value(inst), self.value(whole))
    }

    pub(super) fn insert(&mut self, inst: InstId, whole: Value, value: Value, part: &str) -> String {
        format!("{} is a copy of {} with {part} set to {}.", self.value(inst), self.value(whole), self.value(value))
    }

    pub(super) fn shuffle(&mut self, inst: InstId, left: Value, right: Value) -> String {
        let (result, left, right) = (self.value(inst), self.value(left), self.value(right));
        format!("{result} takes the lanes that the mask lists, numbered through {left} and then {right}.")
    }
}
