//! Rules for the instructions that choose between values: `select`, `phi` and `extractvalue`.

use super::{Combiner, Rewrite, to};
use crate::ir::*;

impl Combiner<'_> {
    /// `select c, x, false` stays: as an `and` it would be poison when `x` is, even with `c` false.
    pub(super) fn select(&mut self, condition: Value, if_true: Value, if_false: Value, ty: Ty) -> Option<Rewrite> {
        if condition == Value::TRUE || if_true == if_false {
            return to(if_true);
        }
        if condition == Value::FALSE {
            return to(if_false);
        }
        if self.body.type_of(condition) != Ty::I1 {
            return None;
        }
        if let Some(condition) = self.negated(condition) {
            return to(Op::Select { condition, if_true: if_false, if_false: if_true });
        }
        match (ty, self.body.as_int(if_true)?, self.body.as_int(if_false)?) {
            (Ty::I1, -1, 0) => to(condition),
            (Ty::I1, 0, -1) => to(self.not(condition)),
            (_, 1, 0) => to(Op::Cast { op: CastOp::ZExt, operand: condition }),
            (_, 0, 1) => to(Op::Cast { op: CastOp::ZExt, operand: self.not(condition) }),
            _ => None,
        }
    }

    /// A phi that can only be one value is that value.
    pub(super) fn phi(&mut self, phi: InstId) -> Option<Rewrite> {
        let inputs = || self.body.incoming(phi).iter().map(|edge| edge.1).filter(|&value| value != phi.into());
        let mut defined = inputs().filter(|&value| !self.body.is_undefined(value));
        let Some(only) = defined.next() else { return to(inputs().next()?) };
        // An instruction need not dominate the edges on which the phi is undefined.
        let is_available = || only.as_inst().is_none() || inputs().all(|value| value == only);
        (defined.all(|value| value == only) && is_available()).then_some(only.into())
    }

    pub(super) fn extract_value(&mut self, aggregate: Value, index: u32, ty: Ty) -> Option<Rewrite> {
        if let Some(Op::InsertValue { aggregate, value, index: inserted }) = self.body.op_of(aggregate) {
            return if inserted == index { to(value) } else { to(Op::ExtractValue { aggregate, index }) };
        }
        let member = match self.body.to_constant(aggregate)? {
            Constant::Zero(_) => Constant::Zero(ty),
            Constant::Undef(_) | Constant::Poison(_) => Constant::Undef(ty),
            Constant::Aggregate(_, members) => members.get(index as usize)?.clone(),
            _ => return None,
        };
        to(self.body.constant(member))
    }
}
