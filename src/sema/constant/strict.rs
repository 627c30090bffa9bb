//! Which expressions have the form of an integer constant expression (C11 6.6p6).
//!
//! It matters beyond diagnostics: `int a[n]` has a variable length even if `n` is a `const int` that folds.

use super::{fold_condition, fold_integer};
use crate::sema::builtins::Builtin;
use crate::sema::tree::{BinaryOperator, CastKind, Expr, ExprFlags, ExprKind, UnaryOperator};
use crate::sema::{Flags, Unit};

/// The value of `expr`, if it is an integer constant expression.
#[inline]
pub fn is_integer_constant(unit: &Unit, expr: &Expr) -> Option<i128> {
    if let ExprKind::Integer(value) = expr.kind {
        return Some(value.into());
    }
    let is_candidate = !expr.is(ExprFlags::RUNTIME) && unit.types.is_integer(expr.ty);
    if is_candidate && has_form(unit, expr, true) { fold_integer(unit, expr) } else { None }
}

/// 6.6p3: a comma is allowed only where it is not evaluated.
fn has_form(unit: &Unit, expr: &Expr, is_evaluated: bool) -> bool {
    let operand = |operand: &Expr, is_reached: bool| has_form(unit, operand, is_evaluated && is_reached);
    match expr.kind {
        _ if !unit.types.is_integer(expr.ty) => false,
        ExprKind::Integer(_) | ExprKind::WideInteger(_) | ExprKind::Character(_) => true,
        ExprKind::Enumerator(_) | ExprKind::Measured(_) | ExprKind::Shared => true,
        ExprKind::SizeOf { of, .. } => !unit.types.is_variable_length_array(of),
        ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand, .. } => is_named_constant(unit, operand),
        ExprKind::Cast { operand: inner, is_explicit, .. } if unit.types.is_float(inner.ty) => {
            is_explicit
                && (matches!(inner.kind, ExprKind::Float(_)) || is_named_constant(unit, inner.without_implicit_casts()))
        }
        ExprKind::Cast { operand: inner, .. } => operand(inner, true),
        ExprKind::Unary { operator, operand: inner } => {
            use UnaryOperator::*;
            matches!(operator, Plus | Negate | Complement | Not | Real | Imaginary) && operand(inner, true)
        }
        ExprKind::Binary { operator, left, right, .. } => {
            let is_reached = match operator {
                BinaryOperator::Comma if is_evaluated => return false,
                BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr if has_comma(right) => {
                    fold_condition(unit, left) == Some(operator == BinaryOperator::LogicalAnd)
                }
                _ => true,
            };
            operand(left, true) && operand(right, is_reached)
        }
        ExprKind::Conditional(choice) => {
            let condition = choice.shared.unwrap_or(choice.condition);
            // GNU C lets `__builtin_constant_p(x) ? x : y` be constant whenever it folds.
            if matches!(condition.without_casts().kind, ExprKind::Builtin(call) if call.builtin == Builtin::ConstantP) {
                return fold_integer(unit, expr).is_some();
            }
            let truth = fold_condition(unit, condition);
            operand(condition, true)
                && operand(choice.then, truth != Some(false))
                && operand(choice.otherwise, truth != Some(true))
        }
        ExprKind::Builtin(_) => fold_integer(unit, expr).is_some(),
        _ => false,
    }
}

fn has_comma(expr: &Expr) -> bool {
    match expr.without_casts().kind {
        ExprKind::Binary { operator: BinaryOperator::Comma, .. } | ExprKind::Conditional(_) => true,
        ExprKind::Binary { left, right, .. } => has_comma(left) || has_comma(right),
        ExprKind::Unary { operand, .. } => has_comma(operand),
        _ => false,
    }
}

/// C23 6.6p7: a `constexpr` object, or a member of one.
fn is_named_constant(unit: &Unit, lvalue: &Expr) -> bool {
    match lvalue.kind {
        ExprKind::Global(id) => unit[id].is(Flags::CONSTEXPR),
        ExprKind::Local(id) => unit[id].is(Flags::CONSTEXPR),
        ExprKind::Member { base, is_arrow: false, .. } => is_named_constant(unit, base),
        _ => false,
    }
}
