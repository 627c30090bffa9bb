//! Rules for binary operations in general, and for sums, products and quotients.

use super::{Combiner, Rewrite, to};
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::opt::analysis::bits::is_non_negative;

#[derive(Clone, Copy)]
pub struct Binary {
    pub op: BinaryOp,
    pub left: Value,
    pub right: Value,
    pub flags: ArithmeticFlags,
    pub ty: Ty,
}

impl From<Binary> for Rewrite {
    fn from(Binary { op, left, right, flags, .. }: Binary) -> Self {
        Rewrite::Op(Op::Binary { op, left, right, flags })
    }
}

impl Combiner<'_> {
    pub(super) fn binary(&mut self, binary: Binary) -> Option<Rewrite> {
        let Binary { op, left, right, ty, .. } = binary;
        if op == FDiv {
            return self.float_quotient(binary);
        }
        // Constants are held in 128 bits.
        let bits = ty.int_bits().filter(|&bits| bits <= 128)?;
        if let Some(left) = self.defined(left) {
            return to(Binary { left, ..binary });
        }
        if let Some(right) = self.defined(right) {
            return to(Binary { right, ..binary });
        }
        if matches!(op, Add | Mul | And | Or | Xor) && left.is_constant() && !right.is_constant() {
            return to(Binary { left: right, right: left, ..binary });
        }
        let rewrite = match self.body.as_int(right) {
            Some(constant) => self.identity(binary, constant).or_else(|| self.with_number(binary, constant, bits)),
            None => self.cancel(binary),
        };
        rewrite.or_else(|| self.bitwise(binary))
    }

    fn identity(&mut self, Binary { op, left, right, ty, .. }: Binary, constant: i128) -> Option<Rewrite> {
        match (op, constant) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul | SDiv | UDiv, 1) | (And, -1) => to(left),
            (Mul | And, 0) | (Or, -1) => to(right),
            (SRem | URem, 1) => to(self.body.int(ty, 0)),
            (Mul, -1) => to(Op::plain_binary(Sub, self.body.int(ty, 0), left)),
            _ => None,
        }
    }

    fn with_number(&mut self, binary: Binary, constant: i128, bits: u32) -> Option<Rewrite> {
        let Binary { op, left, flags, ty, .. } = binary;
        let unsigned = zero_extend(constant, bits);
        let exponent = unsigned.is_power_of_two().then(|| unsigned.trailing_zeros().into());
        let mut with = |op, constant, flags| to(Binary { op, right: self.body.int(ty, constant), flags, ..binary });
        // The least integer is its own negation and is no positive power of two, so `nsw` would change its meaning.
        let no_signed_wrap = if unsigned == 1 << (bits - 1) { ArithmeticFlags::empty() } else { ArithmeticFlags::NSW };
        match (op, exponent) {
            (Sub, _) => with(Add, constant.wrapping_neg(), flags & no_signed_wrap),
            (Mul, Some(exponent)) => with(Shl, exponent, flags & no_signed_wrap),
            (UDiv, Some(exponent)) => with(LShr, exponent, flags),
            (SDiv, Some(exponent)) if constant > 0 && flags == ArithmeticFlags::EXACT => with(AShr, exponent, flags),
            (URem, Some(_)) => with(And, constant.wrapping_sub(1), flags),
            (SDiv, _) if constant > 0 && is_non_negative(self.body, left) => to(Binary { op: UDiv, ..binary }),
            (SRem, _) if constant > 0 && is_non_negative(self.body, left) => to(Binary { op: URem, ..binary }),
            (Add | Mul | And | Or | Xor, _) => self.reassociate(binary, constant, bits),
            _ => None,
        }
    }

    /// `(x op a) op b` is `x op (a op b)`.
    fn reassociate(&mut self, binary: Binary, outer: i128, bits: u32) -> Option<Rewrite> {
        let (left, inner) = self.with_constant(binary.left, binary.op)?;
        let combined = sign_extend(fold::integer_binary(binary.op, inner, outer, bits)?, bits);
        // If neither step overflows and the constants' own sum does not, the true result is in range.
        let flags = match self.body.op_of(binary.left)? {
            Op::Binary { op: Add, flags, .. } if inner.checked_add(outer) == Some(combined) => {
                flags & binary.flags & ArithmeticFlags::NSW
            }
            _ => ArithmeticFlags::empty(),
        };
        to(Binary { left, right: self.body.int(binary.ty, combined), flags, ..binary })
    }

    /// Rules for two operands that are related, such as `x - x` and `(x + y) - y`.
    fn cancel(&mut self, Binary { op, left, right, ty, .. }: Binary) -> Option<Rewrite> {
        let negation = |value| self.operands(value, Sub).filter(|&(zero, _)| self.body.as_int(zero) == Some(0));
        match op {
            Sub | Xor if left == right => to(self.body.int(ty, 0)),
            And | Or if left == right => to(left),
            Sub => match (self.operands(left, Add), negation(right)) {
                (Some((kept, other)), _) | (Some((other, kept)), _) if other == right => to(kept),
                (_, Some((_, negated))) => to(Op::plain_binary(Add, left, negated)),
                _ => None,
            },
            Add => [(left, right), (right, left)].into_iter().find_map(|(difference, other)| {
                match self.operands(difference, Sub)? {
                    (kept, subtracted) if subtracted == other => to(kept),
                    _ => to(Op::plain_binary(Sub, other, negation(difference)?.1)),
                }
            }),
            _ => None,
        }
    }

    /// A division by a power of two rounds exactly as a multiplication by its reciprocal does.
    fn float_quotient(&mut self, binary: Binary) -> Option<Rewrite> {
        let divisor = match (binary.ty, fold::as_float(self.body, binary.right)?) {
            (Ty::FLOAT, bits) => f32::from_bits(bits as u32).into(),
            (Ty::DOUBLE, bits) => f64::from_bits(bits as u64),
            _ => return None,
        };
        let has_no_fraction = divisor.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        let both_are_normal = (divisor as f32).is_normal() && (divisor.recip() as f32).is_normal();
        if !has_no_fraction || !both_are_normal {
            return None;
        }
        to(Binary { op: FMul, right: fold::float(self.body, binary.ty, divisor.recip()), ..binary })
    }
}
