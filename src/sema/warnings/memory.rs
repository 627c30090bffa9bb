//! Accesses outside an object or after its lifetime, and sizes that measure a pointer by mistake.

use super::Inspector;
use super::unused::stored_lvalue;
use crate::diagnostics::registry::Suspicious;
use crate::sema::Flags;
use crate::sema::tree::*;
use crate::types::{Length, Type};

impl Inspector<'_> {
    pub(super) fn check_subscript(&mut self, expr: &Expr, base: &Expr, index: &Expr, allows_end: bool) {
        if index.is(ExprFlags::RUNTIME) {
            if self.is_thorough && self.types.plain(index.without_implicit_casts().ty) == Type::CHAR {
                self.warn(expr.span, Suspicious::CharSubscript).label(index.span, "");
            }
            return;
        }
        let ExprKind::Cast { kind: CastKind::ArrayToPointer, operand: array, .. } = base.kind else { return };
        let (Some(Length::Fixed(length @ 1..)), Some(value)) =
            (self.types.array_length(array.ty), self.constant(index))
        else {
            return;
        };
        let kind = match value {
            ..0 => Suspicious::IndexBeforeStart { index: value },
            _ if value < i128::from(length) + i128::from(allows_end) || self.may_run_on(array) => return,
            _ => Suspicious::IndexPastEnd { index: value, ty: self.show(array.ty) },
        };
        self.warn_if_reached(expr.span, kind).label(index.span, "");
    }

    /// The last member of a record may stand for a flexible array, and macros index literals of any length.
    fn may_run_on(&self, array: &Expr) -> bool {
        match array.kind {
            ExprKind::Member { field, .. } => {
                let record = &self.types[self.types[field].record];
                record.is_union() || record.field_ids().next_back() == Some(field)
            }
            ExprKind::String(_) => array.span.is_from_macro(),
            _ => false,
        }
    }

    pub(super) fn check_dereference(&mut self, lvalue: &Expr, pointer: &Expr) {
        if !pointer.is(ExprFlags::RUNTIME)
            && !lvalue.ty.is_volatile()
            && matches!(pointer.without_casts().kind, ExprKind::Integer(0))
        {
            self.warn_if_reached(lvalue.span, Suspicious::NullDereference);
        }
    }

    pub(super) fn check_returned_address(&mut self, value: &Expr) {
        if let ExprKind::Conditional(it) = value.kind {
            self.check_returned_address(it.then);
            return self.check_returned_address(it.otherwise);
        }
        let Some(object) = self.types.is_pointer(value.ty).then(|| self.object_pointed_into(value)).flatten() else {
            return;
        };
        let what = match object.kind {
            ExprKind::Local(id) => {
                let kind = if self.unit[id].is(Flags::PARAMETER) { "parameter" } else { "local variable" };
                format!("{kind} '{}'", self.text(self.unit[id].name))
            }
            ExprKind::CompoundLiteral(_) => "compound literal".to_owned(),
            _ => return,
        };
        self.warn(object.span, Suspicious::ReturnsStackAddress { what });
    }

    /// The whole object that a pointer points into, if its form shows that.
    pub(super) fn object_pointed_into<'e>(&self, pointer: &'e Expr<'e>) -> Option<&'e Expr<'e>> {
        let mut lvalue = match pointer.kind {
            ExprKind::Cast { kind: CastKind::NoOp, operand, .. } => return self.object_pointed_into(operand),
            ExprKind::Binary { operator: BinaryOperator::Add | BinaryOperator::Subtract, left, right, .. } => {
                return self.object_pointed_into(if self.types.is_pointer(left.ty) { left } else { right });
            }
            ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. } => operand,
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => operand,
            _ => return None,
        };
        while let ExprKind::Member { base, is_arrow: false, .. } = lvalue.kind {
            lvalue = base;
        }
        match lvalue.kind {
            ExprKind::Subscript { base, .. } => self.object_pointed_into(base),
            _ => Some(lvalue),
        }
    }

    pub(super) fn check_size_of(&mut self, expr: &Expr, operand: &Expr) {
        if stored_lvalue(operand).is_some()
            && !self.types.is_variably_modified(operand.ty)
            && !operand.caret().is_from_macro()
        {
            self.warn(operand.caret(), Suspicious::EffectInSizeOf).label(operand.span, "");
        }
        if let ExprKind::Binary { operator: BinaryOperator::Add | BinaryOperator::Subtract, left, .. } = operand.kind
            && let ExprKind::Cast { kind: CastKind::ArrayToPointer, operand: array, .. } = left.kind
            && self.types.is_pointer(operand.ty)
        {
            self.warn(
                operand.caret(),
                Suspicious::SizeOfDecayedArray { pointer: self.show(operand.ty), array: self.show(array.ty) },
            );
        }
        if let ExprKind::Local(id) = operand.kind
            && let local = &self.unit[id]
            && local.is(Flags::PARAMETER)
            && self.types.is_array(local.declared_ty)
        {
            let kind =
                Suspicious::SizeOfArrayParameter { pointer: self.show(local.ty), array: self.show(local.declared_ty) };
            self.warn(expr.span, kind).note(local.span, "declared here");
        }
    }

    /// `sizeof p / sizeof p[0]`, or `sizeof array / sizeof(other)`.
    pub(super) fn check_element_count(&mut self, expr: &Expr, left: &Expr, right: &Expr) {
        let (ExprKind::SizeOf { of: whole, operand: Some(_) }, ExprKind::SizeOf { of: part, .. }) =
            (left.kind, right.kind)
        else {
            return;
        };
        let types = self.types;
        let is_unlike = |&element: &Type| {
            !types.is_array(element) && !types.is_character(element) && types.size_of(element) != types.size_of(part)
        };
        if !types.is_pointer(part)
            && types.pointee(whole).is_some_and(|it| types.same(it.unqualified(), part.unqualified()))
        {
            self.warn(expr.caret(), Suspicious::SizeOfPointerDivided).label(left.span, "");
        } else if let Some(element) =
            types.element(whole).filter(is_unlike).filter(|_| types.is_array(whole) && !right.is_parenthesized())
        {
            self.warn(
                expr.caret(),
                Suspicious::SizeOfWrongElement { element: self.show(element), divisor: self.show(part) },
            );
        }
    }
}
