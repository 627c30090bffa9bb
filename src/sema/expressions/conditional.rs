//! The conditional operator (C11 6.5.15), and GNU `a ?: b`.

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::{CastKind, Conditional, Expr, ExprKind};
use crate::source::Span;
use crate::types::{Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn conditional(&mut self, syntax: &'a ast::Conditional<'a>, span: Span) -> Typed<'a> {
        let (first, then) = (self.operand(syntax.condition), syntax.then.map(|then| self.operand(then)));
        let (otherwise, first, at) = (self.operand(syntax.otherwise)?, first?, syntax.question_mark.start);
        if !self.types().is_scalar(first.ty) {
            return self.fail(first.span, Semantic::ScalarRequired { ty: self.show(first.ty) });
        }
        let (shared, condition, then) = match then {
            Some(then) => (None, first, then?),
            None => {
                let types = self.types();
                let is_balanced = types.is_arithmetic(first.ty) && types.is_arithmetic(otherwise.ty);
                let shared = if is_balanced { self.promote(first) } else { first };
                let value = self.node(ExprKind::Shared, shared.ty, shared.span, shared.inherited());
                (Some(shared), value, value)
            }
        };
        let (condition, then, otherwise) = (self.promote(condition), self.promote(then), self.promote(otherwise));
        let ty = self.result_of_choice(at, then, otherwise)?;
        let flags = condition.inherited() | then.inherited_if_reached() | otherwise.inherited_if_reached();
        let (then, otherwise) = (self.branch(then, ty), self.branch(otherwise, ty));
        let conditional = self.arena.alloc(Conditional { shared, condition, then, otherwise, at });
        Ok(self.node(ExprKind::Conditional(conditional), ty, span, flags))
    }

    fn branch(&self, value: &'a Expr<'a>, ty: Type) -> &'a Expr<'a> {
        match self.types().kind(ty) {
            _ if self.types().same_plain(value.ty, ty) => value,
            TypeKind::Void => self.implicit(CastKind::ToVoid, value, ty),
            TypeKind::Vector { .. } => self.implicit(CastKind::BitCast, value, ty),
            TypeKind::Record(_) => self.implicit(CastKind::NoOp, value, ty),
            _ => self.convert(value, ty),
        }
    }

    /// 6.5.15p3-6: the type of the result, from the two promoted branches.
    fn result_of_choice(&mut self, at: u32, then: &Expr, otherwise: &Expr) -> Checked<Type> {
        let (types, a, b) = (self.types(), then.ty, otherwise.ty);
        let names = || (self.show(a), self.show(b));
        Ok(match (types.kind(a), types.kind(b)) {
            _ if types.is_arithmetic(a) && types.is_arithmetic(b) => self.common_type(a, b),
            (TypeKind::Void, TypeKind::Void) => Type::VOID,
            (TypeKind::Void, _) | (_, TypeKind::Void) => {
                self.warn(if types.is_void(a) { otherwise.span } else { then.span }, Semantic::OneVoidBranch);
                Type::VOID
            }
            (TypeKind::Pointer(_), _) if self.is_null(otherwise) => a,
            (_, TypeKind::Pointer(_)) if self.is_null(then) => b,
            (TypeKind::Pointer(left), TypeKind::Pointer(right)) => {
                self.common_pointer((left, right), at, then, otherwise)
            }
            (TypeKind::Pointer(_), _) | (_, TypeKind::Pointer(_)) if types.is_integer(a) || types.is_integer(b) => {
                let ((left, right), pointer) = (names(), if types.is_pointer(a) { a } else { b });
                self.report_between(at, then, otherwise, Semantic::ConditionalPointerAndInteger { left, right });
                pointer
            }
            _ if types.compatible_unqualified(a, b) => a,
            (TypeKind::Vector { .. }, TypeKind::Vector { .. }) if types.size_of(a) == types.size_of(b) => a,
            _ => {
                let (left, right) = names();
                return self.fail_between(at, then, otherwise, Semantic::IncompatibleBranches { left, right });
            }
        })
    }

    /// 6.5.15p6: the result points to a type with the qualifiers of both.
    fn common_pointer(&mut self, (a, b): (Type, Type), at: u32, then: &Expr, otherwise: &Expr) -> Type {
        let types = self.types();
        let has_function = types.is_function(a) || types.is_function(b);
        let pointee = if types.compatible_unqualified(a, b) {
            self.unit.types.composite(a.unqualified(), b.unqualified())
        } else {
            if has_function || !types.is_void(a) && !types.is_void(b) {
                let kind =
                    Semantic::ConditionalPointerMismatch { left: self.show(then.ty), right: self.show(otherwise.ty) };
                self.report_between(at, then, otherwise, kind);
            }
            Type::VOID
        };
        let pointee = pointee.with(a.qualifiers() | b.qualifiers());
        if pointee == a { then.ty } else { self.unit.types.pointer_to(pointee) }
    }
}
