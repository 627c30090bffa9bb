//! Which expressions the default warnings have to look at. This is decided as each node is built, and passed up the
//! tree as `ExprFlags::NOTEWORTHY`, so the walk steps over the rest: most loads, stores and calls.
//!
//! A yes costs only time, so the rules are coarser than the checks. The walk comes to every node above a noteworthy
//! one, so a check that needs a noteworthy operand needs no rule. Warnings that are off by default walk everything.

use crate::sema::tree::*;
use crate::sema::{Flags, Unit};
use crate::types::{Class, Type};

/// Whether a check in `expressions` may warn of a node of this kind and type, or the flow graph needs it. A call
/// is marked by its maker if the callee's type says that it never returns.
#[inline(always)]
pub fn is_noteworthy(kind: &ExprKind, ty: Type, unit: &Unit) -> bool {
    use ExprKind::*;
    match *kind {
        Cast { kind, operand, .. } => is_noteworthy_cast(kind, operand, ty),
        Unary { operator: UnaryOperator::Not, operand } => is_address(operand),
        Unary { operator: UnaryOperator::Negate, operand } => may_fold(operand) && !matches!(operand.kind, Integer(_)),
        Unary { operator: UnaryOperator::Dereference, operand } => may_fold(operand),
        Binary { operator, left, right, .. } => is_noteworthy_operation(operator, left, right, ty),
        Assign { target: &Expr { kind: Member { field, .. }, .. }, .. } => unit.types[field].bit_width.is_some(),
        CompoundAssign(assignment) => is_shift_or_division(assignment.operator),
        Subscript { base, index, .. } => may_fold(index) && is_address(base),
        Call(call) => call.function().is_some_and(|id| {
            let function = &unit[id];
            function.is(Flags::LIBRARY | Flags::NORETURN) || function.has_attributes()
        }),
        SizeOf { operand, .. } => operand.is_some(),
        Conditional(_) | Builtin(_) | CompoundLiteral(_) | Statements(_) | WithSizes(_) => true,
        _ => false,
    }
}

#[inline(always)]
fn is_noteworthy_cast(kind: CastKind, operand: &Expr, to: Type) -> bool {
    use CastKind::*;
    match (kind, to.class()) {
        (Integral, Class::NarrowInteger | Class::Integer) => {
            may_fold(operand) && !matches!(operand.kind, ExprKind::Integer(..0x80))
        }
        _ => matches!(kind, Integral | FloatToInteger | PointerToBoolean | PointerToInteger | IntegerToPointer),
    }
}

#[inline(always)]
fn is_noteworthy_operation(operator: BinaryOperator, left: &Expr, right: &Expr, ty: Type) -> bool {
    use BinaryOperator::*;
    match operator {
        Add if ty.class() == Class::Pointer => may_fold(left) || may_fold(right),
        BitAnd => matches!(left.without_implicit_casts().kind, ExprKind::Unary { .. }),
        Add | Subtract | Multiply | BitOr | BitXor => may_fold(left) && may_fold(right),
        _ => true,
    }
}

fn is_shift_or_division(operator: BinaryOperator) -> bool {
    use BinaryOperator::*;
    matches!(operator, ShiftLeft | ShiftRight | Divide | Remainder)
}

fn may_fold(expr: &Expr) -> bool {
    !expr.is(ExprFlags::RUNTIME)
}

fn is_address(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Cast { kind: CastKind::ArrayToPointer | CastKind::FunctionToPointer, .. }
            | ExprKind::Unary { operator: UnaryOperator::AddressOf, .. }
    )
}
