//! Rules for masks and shifts. They undo the packing of bit-fields, and of small structs into integers.

use super::arithmetic::Binary;
use super::{Combiner, Rewrite, to};
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::opt::analysis::bits::{is_non_negative, mask, possible_ones, width};

impl Combiner<'_> {
    pub(super) fn bitwise(&mut self, binary: Binary) -> Option<Rewrite> {
        let bits = width(binary.ty)?;
        match (binary.op, self.body.as_int(binary.right)) {
            (And, Some(constant)) => self.masked(binary, constant as u64 & mask(bits)),
            (Xor, Some(constant)) => self.flipped(binary.left, constant),
            (Shl | LShr | AShr, Some(count)) if (1..bits.into()).contains(&count) => self.shifted(binary, count, bits),
            (Shl | LShr | AShr, None) if self.body.as_int(binary.left) == Some(0) => to(binary.left),
            (And | Or | Xor, None) => self.of_truth_values(binary),
            _ => None,
        }
    }

    /// A simpler value that agrees with `value` in the bits of `demanded`.
    pub(super) fn strip(&self, value: Value, demanded: u64) -> Option<Value> {
        let is_idle = |operand| possible_ones(self.body, operand) & demanded == 0;
        width(self.body.type_of(value))?;
        match self.body.op_of(value)? {
            Op::Binary { op: Or | Xor, left, right, .. } if is_idle(right) => Some(left),
            Op::Binary { op: Or | Xor, left, right, .. } if is_idle(left) => Some(right),
            Op::Binary { op: And, left, right, .. } if !(self.body.as_int(right)? as u64) & demanded == 0 => Some(left),
            _ => None,
        }
    }

    fn masked(&mut self, binary: Binary, kept: u64) -> Option<Rewrite> {
        match possible_ones(self.body, binary.left) {
            ones if ones & kept == 0 => to(self.body.int(binary.ty, 0)),
            ones if ones & !kept == 0 => to(binary.left),
            _ => to(Binary { left: self.strip(binary.left, kept)?, ..binary }),
        }
    }

    /// The negation of a comparison is the opposite comparison.
    fn flipped(&mut self, operand: Value, flips: i128) -> Option<Rewrite> {
        match (self.body.op_of(operand)?, flips) {
            (Op::ICmp { predicate, left, right }, -1) => to(Op::ICmp { predicate: predicate.inverse(), left, right }),
            (Op::Cast { op: CastOp::ZExt, operand }, 1) if self.body.type_of(operand) == Ty::I1 => {
                to(Op::Cast { op: CastOp::ZExt, operand: self.not(operand) })
            }
            _ => None,
        }
    }

    pub(super) fn not(&mut self, condition: Value) -> Value {
        self.emit(Op::plain_binary(Xor, condition, Value::TRUE), Ty::I1)
    }

    /// `(int)a & (int)b` is `(int)(a & b)`, so that a branch on it sees the comparisons.
    fn of_truth_values(&mut self, binary: Binary) -> Option<Rewrite> {
        let truth = |value| self.cast_operand(value, CastOp::ZExt).filter(|&bit| self.body.type_of(bit) == Ty::I1);
        let narrow = Op::plain_binary(binary.op, truth(binary.left)?, truth(binary.right)?);
        to(Op::Cast { op: CastOp::ZExt, operand: self.emit(narrow, Ty::I1) })
    }

    fn shifted(&mut self, binary: Binary, count: i128, bits: u32) -> Option<Rewrite> {
        let Binary { op, left, ty, .. } = binary;
        let all = mask(bits);
        if op == AShr && is_non_negative(self.body, left) {
            return to(Binary { op: LShr, ..binary });
        }
        let surviving = if op == Shl { all >> count } else { all << count & all };
        if possible_ones(self.body, left) & surviving == 0 {
            return to(self.body.int(ty, 0));
        }
        if let Some(left) = self.strip(left, surviving) {
            return to(Binary { left, flags: ArithmeticFlags::empty(), ..binary });
        }
        let Op::Binary { op: inner, left: operand, right, flags } = self.body.op_of(left)? else { return None };
        let inner_count = self.body.as_int(right).filter(|count| (1..bits.into()).contains(count))?;
        match (inner, op) {
            _ if inner == op && inner_count + count < bits.into() => to(self.op_with(op, operand, inner_count + count)),
            _ if inner_count != count => None,
            // The flag says that the first shift lost nothing.
            (LShr | AShr, Shl) if flags.contains(ArithmeticFlags::EXACT) => to(operand),
            (Shl, AShr) if flags.contains(ArithmeticFlags::NSW) => to(operand),
            (Shl, LShr) => to(self.op_with(And, operand, (all >> count).into())),
            (LShr | AShr, Shl) => to(self.op_with(And, operand, (all << count).into())),
            _ => None,
        }
    }
}
