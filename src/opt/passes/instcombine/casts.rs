//! Rules for conversions, most of which come from C's integer promotions.

use super::{Combiner, Rewrite, to};
use crate::ir::CastOp::*;
use crate::ir::*;
use crate::opt::analysis::bits::{is_non_negative, mask, width};
use std::cmp::Ordering;

impl Combiner<'_> {
    pub(super) fn cast(&mut self, op: CastOp, operand: Value, ty: Ty) -> Option<Rewrite> {
        if let Some(operand) = self.defined(operand) {
            return to(Op::Cast { op, operand });
        }
        if op == Bitcast && self.body.type_of(operand) == ty {
            return to(operand);
        }
        if let Some(Op::Cast { op: inner, operand: source }) = self.body.op_of(operand)
            && let Some(rewrite) = self.cast_of_cast([inner, op], source, operand, ty)
        {
            return Some(rewrite);
        }
        match op {
            SExt if is_non_negative(self.body, operand) => to(Op::Cast { op: ZExt, operand }),
            // Neither target has a quick conversion of every unsigned number.
            UiToFp if is_non_negative(self.body, operand) => to(Op::Cast { op: SiToFp, operand }),
            Trunc => to(Op::Cast { op, operand: self.strip(operand, mask(width(ty)?))? }),
            _ => None,
        }
    }

    /// `source` is converted to `middle`, and that to `ty`.
    fn cast_of_cast(&mut self, ops: [CastOp; 2], source: Value, middle: Value, ty: Ty) -> Option<Rewrite> {
        let (source_ty, middle_ty) = (self.body.type_of(source), self.body.type_of(middle));
        let direct = |op| to(Op::Cast { op, operand: source });
        match ops {
            [ZExt, ZExt | SExt] | [SExt, SExt] | [Trunc, Trunc] | [FpExt, FpExt] | [Bitcast, Bitcast] => direct(ops[0]),
            [ZExt | SExt, Trunc] => match ty.int_bits()?.cmp(&source_ty.int_bits()?) {
                Ordering::Less => direct(Trunc),
                Ordering::Equal => to(source),
                Ordering::Greater => direct(ops[0]),
            },
            _ if source_ty != ty => None,
            [Trunc, ZExt] if width(ty).is_some() => {
                to(self.op_with(BinaryOp::And, source, mask(width(middle_ty)?).into()))
            }
            [PtrToInt, IntToPtr] if middle_ty == Ty::I64 => to(source),
            [IntToPtr, PtrToInt] if ty == Ty::I64 => to(source),
            [FpExt, FpTrunc] => to(source),
            _ => None,
        }
    }
}
