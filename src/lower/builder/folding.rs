//! Operations on constants. Numbers are folded by `ir::fold`; what is here also knows about addresses.

use crate::ir::{ConstantGep, fold};
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    #[inline(never)]
    pub(super) fn fold_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        // Constants are held in 128 bits, which the storage unit of a packed bit-field can exceed.
        if self.type_of(left).int_bits() > Some(128) {
            return None;
        }
        fold::binary(&mut self.ir.body, op, left, right)
    }

    #[inline(never)]
    pub(super) fn fold_icmp(&self, predicate: IntPredicate, left: Value, right: Value) -> Option<bool> {
        let of_addresses = || match predicate {
            IntPredicate::Eq => self.are_same_address(left, right),
            IntPredicate::Ne => self.are_same_address(left, right).map(|same| !same),
            _ => None,
        };
        fold::icmp(&self.ir.body, predicate, left, right).or_else(of_addresses)
    }

    /// One past the end of an object may be the start of another (C11 6.5.9p6), so only starts are told apart.
    fn are_same_address(&self, left: Value, right: Value) -> Option<bool> {
        let start_of = |value| match self.ir.body.to_constant(value)? {
            Constant::Gep(gep) if gep.inbounds && matches!(gep.base, Constant::Global(_)) => {
                gep.base.as_address().map(|(global, _)| global)
            }
            _ => value.as_global(),
        };
        let differ = match (left, right) {
            _ if left == right && self.type_of(left) == Ty::PTR => return Some(true),
            (address, Value::NULL) | (Value::NULL, address) => self.cx.is_strong(start_of(address)?),
            _ => self.cx.has_own_address(left.as_global()?) && self.cx.has_own_address(right.as_global()?),
        };
        differ.then_some(false)
    }

    #[inline(never)]
    pub(super) fn fold_cast(&mut self, op: CastOp, operand: Value, to: Ty) -> Option<Value> {
        if let Some(folded) = fold::cast(&mut self.ir.body, op, operand, to) {
            return Some(folded);
        }
        let constant = match (op, self.ir.body.to_constant(operand)?) {
            (_, Constant::Poison(_)) => Constant::Poison(to),
            (CastOp::PtrToInt, Constant::Cast(CastOp::IntToPtr, number, _)) => {
                let number = self.ir.body.constant(*number);
                return Some(self.resize(number, to, false, Name::NONE));
            }
            (CastOp::IntToPtr, Constant::Cast(CastOp::PtrToInt, address, Ty::I64)) => *address,
            (CastOp::IntToPtr, number @ Constant::Int(..)) => Constant::Cast(op, Box::new(number), to),
            (CastOp::PtrToInt, address) if to == Ty::I64 => Constant::Cast(op, Box::new(address), to),
            _ => return None,
        };
        Some(self.ir.body.constant(constant))
    }

    #[inline(never)]
    pub(super) fn fold_gep(
        &mut self,
        source: Ty,
        base: Value,
        index: Value,
        inside: bool,
        inbounds: bool,
    ) -> Option<Value> {
        let ir::GepStep::Offset(offset) = self.ir.body.gep_step(self.cx.ir_types(), source, index, inside) else {
            return None;
        };
        let (ty, number) = (self.type_of(index), self.ir.body.as_int(index)? as i64);
        if number == 0 {
            return Some(base);
        }
        let indices = if inside { [(ty, 0), (ty, number)].into() } else { [(ty, number)].into() };
        // The classic `offsetof` steps from the null pointer, which is in no object's bounds.
        let base = self.ir.body.to_constant(base)?;
        let inbounds = inbounds && !is_null_based(&base);
        Some(self.ir.body.constant(Constant::Gep(Box::new(ConstantGep { base, source, indices, inbounds, offset }))))
    }
}

fn is_null_based(address: &Constant) -> bool {
    match address {
        Constant::Gep(gep) => is_null_based(&gep.base),
        other => other.is_zero(),
    }
}
