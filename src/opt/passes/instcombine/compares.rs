//! Rules for comparisons of integers and pointers.

use super::{Combiner, Rewrite, to};
use crate::ir::IntPredicate::*;
use crate::ir::*;
use crate::opt::analysis::bits::{mask, possible_ones, width};
use crate::opt::analysis::conditions::{Comparison, Interval};
use crate::opt::analysis::constants::compare;

impl Combiner<'_> {
    pub(super) fn compare(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Option<Rewrite> {
        if left == right {
            return to(Value::from(matches!(predicate, Eq | Sle | Sge | Ule | Uge)));
        }
        if let Some(left) = self.defined(left) {
            return to(Op::ICmp { predicate, left, right });
        }
        if left.is_constant() && !right.is_constant() {
            return to(Op::ICmp { predicate: predicate.swapped(), left: right, right: left });
        }
        let comparison = Comparison { predicate, left, right };
        match self.body.as_int(right) {
            Some(constant) => self.decide(comparison).or_else(|| self.compare_with_number(comparison, constant)),
            None => self.compare_extended(comparison),
        }
    }

    /// The outcome, if the bits that `left` can have settle it.
    fn decide(&self, comparison: Comparison) -> Option<Rewrite> {
        let bits = width(self.body.type_of(comparison.left))?;
        let values = Interval::new(0, possible_ones(self.body, comparison.left), bits);
        to(Value::from(values.decides(self.body, comparison)?))
    }

    fn compare_with_number(&mut self, comparison: Comparison, constant: i128) -> Option<Rewrite> {
        let Comparison { predicate, left, right } = comparison;
        match (predicate, right) {
            (Ne, Value::FALSE) | (Eq, Value::TRUE) => return to(left),
            (Eq, Value::FALSE) | (Ne, Value::TRUE) => return to(self.op_with(BinaryOp::Xor, left, -1)),
            (Ugt, _) if constant == 0 => return to(Op::ICmp { predicate: Ne, left, right }),
            _ => {}
        }
        match self.body.op_of(left)? {
            Op::Cast { op: op @ (CastOp::ZExt | CastOp::SExt), operand } => {
                self.compare_narrow(op, predicate, operand, constant)
            }
            Op::Select { condition, if_true, if_false } => {
                let outcome = |arm| compare(self.body, self.program.module, predicate, arm, right).map(Value::from);
                to(Op::Select { condition, if_true: outcome(if_true)?, if_false: outcome(if_false)? })
            }
            // A remainder of a power of two is zero exactly when the low bits are.
            Op::Binary { op: BinaryOp::SRem, left, right: divisor, .. }
                if matches!(predicate, Eq | Ne) && constant == 0 =>
            {
                let divisor = self.body.as_int(divisor).filter(|&divisor| divisor > 0 && divisor.count_ones() == 1)?;
                let low_bits = self.op_with(BinaryOp::And, left, divisor - 1);
                to(Op::ICmp { predicate, left: self.emit(low_bits, self.body.type_of(left)), right })
            }
            _ => None,
        }
    }

    /// Compares a value before its extension, if the constant is the extension of one as narrow.
    fn compare_narrow(&mut self, op: CastOp, predicate: IntPredicate, left: Value, constant: i128) -> Option<Rewrite> {
        let ty = self.body.type_of(left);
        let bits = width(ty)?;
        let extended = if op == CastOp::SExt { sign_extend(constant, bits) } else { constant & i128::from(mask(bits)) };
        if extended != constant {
            return None;
        }
        to(Op::ICmp { predicate: before(op, predicate), left, right: self.body.int(ty, constant) })
    }

    /// Compares two values before the same extension.
    fn compare_extended(&mut self, Comparison { predicate, left, right }: Comparison) -> Option<Rewrite> {
        let Op::Cast { op: op @ (CastOp::ZExt | CastOp::SExt), operand: left } = self.body.op_of(left)? else {
            return None;
        };
        let right =
            self.cast_operand(right, op).filter(|&right| self.body.type_of(right) == self.body.type_of(left))?;
        to(Op::ICmp { predicate: before(op, predicate), left, right })
    }
}

/// The predicate that says of two values what `predicate` says of their extensions. Sign extension keeps both
/// orders; zero extension makes the signed order the unsigned one.
fn before(extension: CastOp, predicate: IntPredicate) -> IntPredicate {
    match (extension, predicate) {
        (CastOp::ZExt, Slt) => Ult,
        (CastOp::ZExt, Sle) => Ule,
        (CastOp::ZExt, Sgt) => Ugt,
        (CastOp::ZExt, Sge) => Uge,
        _ => predicate,
    }
}
