//! A variable that is changed and also used with no sequence point between (C11 6.5p2), as in `a[i] = i++`, or used
//! in its own initialiser.

use smallvec::SmallVec;

use super::unused::stored_lvalue;
use super::{Inspector, is_same_name};
use crate::diagnostics::registry::Suspicious;
use crate::sema::LocalId;
use crate::sema::tree::*;

/// Comparing each use with each other is quadratic, so an expression with more uses than this is not checked.
const MOST_USES: usize = 32;

#[derive(Clone, Copy)]
struct Use<'e> {
    variable: &'e Expr<'e>,
    is_store: bool,
    /// A store that may not be done yet when the value of the enclosing operand is ready.
    is_pending: bool,
}

type Uses<'e> = SmallVec<[Use<'e>; 8]>;

/// The operands that are always evaluated, and have no order among themselves.
fn unordered_operands<'e>(expr: &Expr<'e>) -> SmallVec<[&'e Expr<'e>; 4]> {
    match expr.kind {
        ExprKind::Binary {
            operator: BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr | BinaryOperator::Comma,
            ..
        } => SmallVec::new(),
        ExprKind::Cast { operand, .. } | ExprKind::Unary { operand, .. } | ExprKind::Member { base: operand, .. } => {
            [operand].into_iter().collect()
        }
        ExprKind::Binary { left, right, .. }
        | ExprKind::Subscript { base: left, index: right, .. }
        | ExprKind::Assign { target: left, value: right, .. }
        | ExprKind::CompoundAssign(&CompoundAssign { target: left, value: right, .. }) => {
            [left, right].into_iter().collect()
        }
        ExprKind::Call(call) => SmallVec::from_slice(call.arguments),
        _ => SmallVec::new(),
    }
}

/// Whether a store lies below the top of `expr`. Most statements have none, and need no more thought.
fn has_inner_store(expr: &Expr) -> bool {
    let stores = |operand: &Expr| {
        operand.is(ExprFlags::STORES) && (stored_lvalue(operand).is_some() || has_inner_store(operand))
    };
    match expr.kind {
        ExprKind::Cast { operand, .. } | ExprKind::Unary { operand, .. } | ExprKind::Member { base: operand, .. } => {
            stores(operand)
        }
        ExprKind::Binary { left, right, .. }
        | ExprKind::Subscript { base: left, index: right, .. }
        | ExprKind::Assign { target: left, value: right, .. }
        | ExprKind::CompoundAssign(&CompoundAssign { target: left, value: right, .. }) => stores(left) || stores(right),
        ExprKind::Call(call) => call.arguments.iter().any(|argument| stores(argument)),
        _ => false,
    }
}

impl Inspector<'_> {
    #[inline]
    pub(super) fn check_full_expression(&mut self, expr: &Expr) {
        if expr.is(ExprFlags::STORES) && has_inner_store(expr) {
            self.collect_uses(expr, &mut Uses::new());
        }
    }

    /// Adds the uses of variables in `expr`. Gives `None` once there is a warning, or too much to check.
    fn collect_uses<'e>(&mut self, expr: &'e Expr<'e>, uses: &mut Uses<'e>) -> Option<()> {
        if let ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand: variable, .. } = expr.kind
            && self.name_of(variable).is_some()
        {
            uses.push(Use { variable, is_store: false, is_pending: false });
            return (uses.len() <= MOST_USES).then_some(());
        }
        let first = uses.len();
        for operand in unordered_operands(expr) {
            let earlier = uses.len();
            self.collect_uses(operand, uses)?;
            for new in &uses[earlier..] {
                let clashes = |old: &&Use| (old.is_store || new.is_store) && is_same_name(old.variable, new.variable);
                uses[first..earlier].iter().find(clashes).map_or(Some(()), |old| self.report_clash(old, new))?;
            }
        }
        // 6.5.2.2p10: there is a sequence point before the call.
        if matches!(expr.kind, ExprKind::Call(_)) {
            uses[first..].iter_mut().for_each(|earlier| earlier.is_pending = false);
        }
        if let Some(variable) = stored_lvalue(expr).filter(|target| self.name_of(target).is_some()) {
            let store = Use { variable, is_store: true, is_pending: true };
            let clashes = |old: &&Use| old.is_pending && is_same_name(old.variable, variable);
            uses[first..].iter().find(clashes).map_or(Some(()), |old| self.report_clash(old, &store))?;
            uses.push(store);
        }
        (uses.len() <= MOST_USES).then_some(())
    }

    fn report_clash(&mut self, first: &Use, second: &Use) -> Option<()> {
        let what = if first.is_store && second.is_store {
            "multiple unsequenced modifications"
        } else {
            "unsequenced modification and access"
        };
        let (store, other) = if first.is_store { (first, second) } else { (second, first) };
        let name = self.text(self.name_of(store.variable)?);
        self.warn_if_reached(store.variable.span, Suspicious::Unsequenced { what, name })
            .label(other.variable.span, "");
        None
    }

    /// `int x = x + 1;`. A bare `int x = x;` is an idiom for leaving it without a value on purpose.
    pub(super) fn check_self_initialization(&mut self, id: LocalId, value: &Expr) {
        let is_itself = |expr: &Expr| matches!(expr.kind, ExprKind::Local(it) if it == id);
        if value.has_side_effects() || is_itself(value.without_implicit_casts()) {
            return;
        }
        let mut uses = Uses::new();
        self.collect_uses(value, &mut uses);
        if let Some(read) = uses.iter().find(|it| is_itself(it.variable)) {
            let kind = Suspicious::Uninitialized {
                name: self.text(self.unit[id].name),
                place: "within its own initialization",
            };
            self.warn_if_reached(read.variable.span, kind);
        }
    }
}
