//! Rules for addresses, loads and stores. Constant offsets end up last, where a back end folds them into the access.

use super::{Combiner, Rewrite, to};
use crate::ir::*;
use crate::opt::analysis::bits::is_non_negative;
use crate::opt::analysis::constants;
use crate::opt::analysis::pointers::{constant_address, constant_step};

impl Combiner<'_> {
    pub(super) fn address(&mut self, gep: Op) -> Option<Rewrite> {
        let Op::Gep { source, base, index, inside, inbounds } = gep else { return None };
        let types = &self.program.module.types;
        match self.body.gep_step(types, source, index, inside) {
            GepStep::Offset(0) | GepStep::Scaled { stride: 0, .. } => to(base),
            GepStep::Offset(offset) => self.offset_address(base, offset, inbounds),
            // `&a[i + 1]` is one element past `&a[i]`, which need not be within `a`.
            GepStep::Scaled { stride, .. } => {
                let (index, elements) = self.split_index(index)?;
                let base = self.emit(Op::Gep { source, base, index, inside, inbounds: false }, Ty::PTR);
                to(self.byte_step(base, elements.wrapping_mul(stride as i64), false))
            }
        }
    }

    fn byte_step(&mut self, base: Value, offset: i64, inbounds: bool) -> Op {
        Op::Gep { source: Ty::I8, base, index: self.body.int(Ty::I64, offset.into()), inside: false, inbounds }
    }

    /// Merges a constant step with one before it.
    fn offset_address(&mut self, base: Value, offset: i64, inbounds: bool) -> Option<Rewrite> {
        if let Some((global, start)) = constant_address(self.body, base) {
            // A relocation's addend has 32 bits.
            let (base, offset) = (Constant::Global(global), i32::try_from(start.wrapping_add(offset)).ok()?.into());
            let gep =
                ConstantGep { base, source: Ty::I8, indices: [(Ty::I64, offset)].into(), inbounds: false, offset };
            return to(if offset == 0 { global.into() } else { self.body.constant(Constant::Gep(gep.into())) });
        }
        let (first, start) = constant_step(self.body, &self.program.module.types, base)?;
        let inbounds = inbounds && matches!(self.body.op_of(base), Some(Op::Gep { inbounds: true, .. }));
        to(self.byte_step(first, start.wrapping_add(offset), inbounds))
    }

    /// An index as another plus a constant. A narrow sum can be extended term by term only if it does not overflow.
    fn split_index(&mut self, index: Value) -> Option<(Value, i64)> {
        if self.body.type_of(index) != Ty::I64 {
            return None;
        }
        if let Some((variable, constant)) = self.with_constant(index, BinaryOp::Add) {
            return Some((variable, constant as i64));
        }
        let Op::Cast { op, operand: sum } = self.body.op_of(index)? else { return None };
        let Op::Binary { op: BinaryOp::Add, left, right, flags } = self.body.op_of(sum)? else { return None };
        let constant = self.body.as_int(right).filter(|_| flags.contains(ArithmeticFlags::NSW))?;
        let is_signed = op == CastOp::SExt || op == CastOp::ZExt && is_non_negative(self.body, sum);
        is_signed.then(|| (self.emit(Op::Cast { op: CastOp::SExt, operand: left }, Ty::I64), constant as i64))
    }

    pub(super) fn load(&mut self, address: Value, ty: Ty) -> Option<Rewrite> {
        if !address.is_constant() {
            return None;
        }
        to(constants::load(self.body, self.program.module, address, ty)?)
    }

    pub(super) fn store(&mut self, value: Value, address: Value, access: Access) -> Option<Rewrite> {
        if self.body.is_undefined(value) {
            return Some(Rewrite::Nothing);
        }
        // Memory has no types, so bits are stored as whatever they already are.
        let Op::Cast { op, operand } = self.body.op_of(value)? else { return None };
        let sizes = [operand, value].map(|value| self.body.type_of(value).scalar_bits());
        let keeps_bits = matches!(op, CastOp::Bitcast | CastOp::PtrToInt | CastOp::IntToPtr);
        (keeps_bits && sizes[0] == sizes[1] && sizes[0].is_some())
            .then_some(Op::Store { value: operand, address, access }.into())
    }
}
