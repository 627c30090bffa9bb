//! Arithmetic that also says whether it overflowed.

use super::prelude::*;
use super::wide::limb_count;

impl Selector<'_, '_> {
    /// The result is a struct of the wrapped value and the flag.
    pub(super) fn checked_arithmetic(&mut self, op: BinaryOp, signed: bool, arguments: &[Value]) {
        let (ty, to) = (self.body.type_of(arguments[0]), self.destination().address());
        let (left, right) = (self.source(arguments[0]), self.source(arguments[1]));
        let overflows = if is_native(ty) {
            self.checked_in_hardware(op, signed, size_of_scalar(ty), to, [left, right])
        } else {
            self.checked_with_room(op, signed, ty, to, [left, right])
        };
        let flag = to.plus(self.types.member(self.body[self.inst].ty, 1).1 as i32);
        self.set_boolean(flag.into(), overflows.into(), Byte);
    }

    fn checked_in_hardware(
        &mut self,
        op: BinaryOp,
        signed: bool,
        size: Size,
        to: Address,
        [left, right]: [Source; 2],
    ) -> Condition {
        self.load(Rax, left, size);
        if op == BinaryOp::Mul {
            let right = self.in_operand(right, size, R11);
            self.asm.unary(if signed { IMUL_WIDE } else { MUL }, size, right);
        } else {
            self.apply(if op == BinaryOp::Add { ADD } else { SUB }, size, Rax.into(), right);
        }
        self.store(to, Rax.into(), size);
        if signed { Condition::Overflow } else { Condition::Below }
    }

    /// Computes the exact result in a wider type, and sees whether cutting it down loses anything.
    fn checked_with_room(
        &mut self,
        op: BinaryOp,
        signed: bool,
        ty: Ty,
        to: Address,
        operands: [Source; 2],
    ) -> Condition {
        let bits = bits_of(ty);
        let limbs = limb_count(if op == BinaryOp::Mul { 2 * bits } else { bits + 1 }).max(2);
        let [left, right, exact] = [(); 3].map(|()| self.temporary(8 * limbs));
        self.extend_into(left, limbs, operands[0], bits, signed);
        self.extend_into(right, limbs, operands[1], bits, signed);
        self.wide_binary(op, 64 * limbs, exact, left.into(), right.into());
        self.copy_value(ty, to.into(), exact.into());
        self.extend_into(left, limbs, exact.into(), bits, signed);
        self.compare_wide(IntPredicate::Ne, 64 * limbs, left.into(), exact.into())
    }
}
