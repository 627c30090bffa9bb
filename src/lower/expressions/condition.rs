//! Expressions that choose: `&&`, `||` and `?:` (C11 6.5.13 to 6.5.15), as values and as branches.

use super::NO_VALUE;
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// Whether a scalar expression differs from zero, as an `i1`.
    pub fn condition(&mut self, expr: &Expr) -> Value {
        self.at(expr.span, |this| match expr.kind {
            ExprKind::Binary { operator, left, right, .. }
                if operator.is_comparison() && this.is_real_or_pointer(left) && this.is_real_or_pointer(right) =>
            {
                let values = [this.scalar(left), this.scalar(right)];
                let holds = this.relation(operator, values[0], values[1], left.ty);
                // Clang widens the result to `int`, and undoes that.
                if !holds.is_constant() {
                    this.ir.skip_name(Hint::Conv);
                }
                holds
            }
            _ if this.unit.types.is_complex(expr.ty) => {
                let parts = this.complex(expr);
                this.complex_truth(parts)
            }
            _ => {
                let value = this.scalar(expr);
                this.truth(value)
            }
        })
    }

    #[inline]
    fn is_real_or_pointer(&self, expr: &Expr) -> bool {
        !self.unit.types.is_complex(expr.ty) && !self.unit.types.is_vector(expr.ty)
    }

    /// The truth of an integer constant, which lets the code that it rules out be left out.
    #[inline]
    pub fn known_condition(&self, expr: &Expr) -> Option<bool> {
        if expr.is(ExprFlags::RUNTIME | ExprFlags::CONTAINS_LABEL) || !self.unit.types.is_integer(expr.ty) {
            return None;
        }
        constant::fold_integer(self.unit, expr).map(|value| value != 0)
    }

    /// Branches on a condition. The logical operators become branches too, and no truth value is made for them.
    pub fn branch_on(&mut self, expr: &Expr, if_true: BlockId, if_false: BlockId) {
        use BinaryOperator::{LogicalAnd, LogicalOr};
        match expr.kind {
            ExprKind::Binary { operator: operator @ (LogicalAnd | LogicalOr), left, right, .. } => {
                // `1 && x` is `x`, as is `0 || x`.
                let is_and = operator == LogicalAnd;
                if self.known_condition(left) == Some(is_and) {
                    return self.branch_on(right, if_true, if_false);
                }
                if self.known_condition(right) == Some(is_and) {
                    return self.branch_on(left, if_true, if_false);
                }
                let second = self.ir.block(if is_and { Hint::LandLhsTrue } else { Hint::LorLhsFalse });
                let (on_true, on_false) = if is_and { (second, if_false) } else { (if_true, second) };
                self.branch_on(left, on_true, on_false);
                self.ir.start(second);
                self.branch_on(right, if_true, if_false);
            }
            ExprKind::Unary { operator: UnaryOperator::Not, operand } => self.branch_on(operand, if_false, if_true),
            ExprKind::Conditional(&Conditional { shared: None, condition, then, otherwise, .. }) => {
                let arms = [(self.ir.block(Hint::CondTrue), then), (self.ir.block(Hint::CondFalse), otherwise)];
                self.branch_on(condition, arms[0].0, arms[1].0);
                for (block, arm) in arms {
                    self.ir.start(block);
                    self.branch_on(arm, if_true, if_false);
                }
            }
            _ => self.branch_on_value(expr, if_true, if_false),
        }
    }

    pub fn branch_on_value(&mut self, expr: &Expr, if_true: BlockId, if_false: BlockId) {
        let holds = self.condition(expr);
        self.at(expr.span, |this| this.ir.branch(holds, if_true, if_false));
    }

    /// The value of `left && right`, or of `left || right`.
    pub fn logical(&mut self, is_and: bool, left: &Expr, right: &Expr, ty: Type) -> Value {
        let (ty, short_cut) = (self.cx.value_type(ty), Value::from(!is_and));
        let names = match is_and {
            true => [Hint::LandRhs, Hint::LandEnd, Hint::LandExt],
            false => [Hint::LorRhs, Hint::LorEnd, Hint::LorExt],
        };
        let holds = match self.known_condition(left) {
            Some(known) if known == is_and => self.condition(right),
            Some(_) if !right.is(ExprFlags::CONTAINS_LABEL) => short_cut,
            _ => {
                let (second, end) = (self.ir.block(names[0]), self.ir.block(names[1]));
                let (on_true, on_false) = if is_and { (second, end) } else { (end, second) };
                self.branch_on(left, on_true, on_false);
                let mut incoming: SmallVec<[_; 8]> = self.ir.predecessors(end).map(|from| (from, short_cut)).collect();
                self.ir.start(second);
                let holds = self.condition(right);
                incoming.push((self.ir.ensure_block(), holds));
                self.ir.start(end);
                self.phi(&incoming, Hint::None)
            }
        };
        self.cast(CastOp::ZExt, holds, ty, names[2])
    }

    pub fn scalar_conditional(&mut self, parts: &Conditional, ty: Type) -> Value {
        let &Conditional { condition, then, otherwise, .. } = parts;
        if let Some(holds) = self.known_condition(condition) {
            let (taken, skipped) = if holds { (then, otherwise) } else { (otherwise, then) };
            if !skipped.is(ExprFlags::CONTAINS_LABEL) {
                return self.scalar(taken);
            }
        }
        let is_void = self.unit.types.is_void(ty);
        if self.is_constant(then) && self.is_constant(otherwise) {
            let holds = self.condition(condition);
            // Unused. Clang makes it for a profile counter, whether or not there is one.
            self.cast(CastOp::ZExt, holds, Ty::I64, Name::NONE);
            let (then, otherwise) = (self.scalar(then), self.scalar(otherwise));
            return if is_void { NO_VALUE } else { self.select(holds, then, otherwise, Hint::Cond) };
        }
        let arms = self.either(parts, Self::scalar);
        if is_void { NO_VALUE } else { self.phi(&arms, Hint::Cond) }
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        match expr.kind {
            _ if expr.is(ExprFlags::RUNTIME) => false,
            ExprKind::Cast { kind: CastKind::ToVoid, operand, .. } => self.is_constant(operand),
            _ => constant::fold(self.unit, expr).is_some(),
        }
    }

    /// Runs `lower` on each arm of `?:` in a block of its own, and opens the block where they join. Gives each arm's
    /// result, with the block that it comes from.
    pub fn either<T>(
        &mut self,
        parts: &Conditional,
        mut lower: impl FnMut(&mut Self, &Expr) -> T,
    ) -> [(BlockId, T); 2] {
        let [on_true, on_false, end] = [Hint::CondTrue, Hint::CondFalse, Hint::CondEnd].map(|name| self.ir.block(name));
        self.branch_on(parts.condition, on_true, on_false);
        let arms = [(on_true, parts.then), (on_false, parts.otherwise)].map(|(block, arm)| {
            self.ir.start(block);
            let result = lower(self, arm);
            let last = self.ir.ensure_block();
            if block == on_true {
                self.ir.jump(end);
            }
            (last, result)
        });
        self.ir.start(end);
        arms
    }
}
