//! The arithmetic, shift, bitwise, logical and comma operators (C11 6.5.5 to 6.5.7, 6.5.10 to 6.5.14, 6.5.17).

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported, caret};
use crate::sema::tree::BinaryOperator::{self, *};
use crate::sema::tree::{Expr, ExprKind};
use crate::source::Span;
use crate::types::{Class, Type};

/// The two operands, converted, and the type of the result.
pub(super) type Operation<'a> = Checked<(&'a Expr<'a>, &'a Expr<'a>, Type)>;

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn binary(&mut self, syntax: &ast::Binary<'a>, span: Span) -> Typed<'a> {
        let [left, right] = self.operands(syntax.left, syntax.right)?;
        let converted = self.operation(syntax.operator, syntax.operator_at, left, right)?;
        Ok(self.binary_node(syntax.operator, syntax.operator_at, converted, span))
    }

    #[inline(always)]
    pub(super) fn binary_node(
        &self,
        operator: BinaryOperator,
        at: u32,
        (left, right, ty): (&'a Expr<'a>, &'a Expr<'a>, Type),
        span: Span,
    ) -> &'a Expr<'a> {
        let from_right =
            if matches!(operator, LogicalAnd | LogicalOr) { right.inherited_if_reached() } else { right.inherited() };
        self.node(ExprKind::Binary { operator, left, right, at }, ty, span, left.inherited() | from_right)
    }

    #[inline(always)]
    pub(super) fn operation(
        &mut self,
        operator: BinaryOperator,
        at: u32,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) -> Operation<'a> {
        let types = self.types();
        if left.ty == Type::INT && right.ty == Type::INT {
            return Ok((left, right, Type::INT));
        }
        let are_integers = types.is_integer(left.ty) && types.is_integer(right.ty);
        match operator {
            Comma => Ok((left, right, right.ty)),
            LogicalAnd | LogicalOr if types.is_scalar(left.ty) && types.is_scalar(right.ty) => {
                Ok((self.promote(left), self.promote(right), Type::INT))
            }
            LogicalAnd | LogicalOr => self.invalid_operands(at, left, right),
            ShiftLeft | ShiftRight if are_integers => {
                let left = self.promote(left);
                Ok((left, self.promote(right), left.ty))
            }
            _ if !are_integers && (types.is_vector(left.ty) || types.is_vector(right.ty)) => {
                self.vector_operation(operator, at, left, right)
            }
            _ if operator.is_comparison() => self.comparison(operator, at, left, right),
            _ if are_integers => Ok(self.balance(left, right)),
            Multiply | Divide | Add | Subtract if types.is_arithmetic(left.ty) && types.is_arithmetic(right.ty) => {
                Ok(self.balance(left, right))
            }
            Add | Subtract => self.pointer_arithmetic(operator, at, left, right),
            _ => self.invalid_operands(at, left, right),
        }
    }

    /// 6.5.6p2-3.
    fn pointer_arithmetic(
        &mut self,
        operator: BinaryOperator,
        at: u32,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) -> Operation<'a> {
        let types = self.types();
        let (pointee, ty) = match (types.pointee(left.ty), types.pointee(right.ty)) {
            (Some(pointee), None) if types.is_integer(right.ty) => (pointee, left.ty),
            (None, Some(pointee)) if operator == Add && types.is_integer(left.ty) => (pointee, right.ty),
            (Some(a), Some(b)) if operator == Subtract && types.compatible_unqualified(a, b) => (a, Type::PTRDIFF),
            (Some(_), Some(_)) if operator == Subtract => {
                let kind = Semantic::SubtractIncompatible { left: self.show(left.ty), right: self.show(right.ty) };
                return self.fail_between(at, left, right, kind);
            }
            _ => return self.invalid_operands(at, left, right),
        };
        self.require_stride(pointee, caret(at))?;
        Ok((self.promote(left), self.promote(right), ty))
    }

    /// Arithmetic on a pointer needs the size of what it points to. GNU C takes that of `void` or a function as 1.
    #[inline(always)]
    pub(super) fn require_stride(&mut self, pointee: Type, span: Span) -> Checked<()> {
        match pointee.class() {
            Class::Void => self.warn(span, Semantic::GnuPointerArithmetic { what: "void" }),
            Class::Function => self.warn(span, Semantic::GnuPointerArithmetic { what: "a function" }),
            _ => self.require_complete(pointee, span, |ty| Semantic::ArithmeticOnIncomplete { ty })?,
        }
        Ok(())
    }

    #[cold]
    pub(super) fn invalid_operands<T>(&mut self, at: u32, left: &Expr, right: &Expr) -> Checked<T> {
        let kind = Semantic::InvalidOperands { left: self.show(left.ty), right: self.show(right.ty) };
        self.fail_between(at, left, right, kind)
    }

    #[cold]
    pub(super) fn fail_between<T>(&mut self, at: u32, left: &Expr, right: &Expr, kind: Semantic) -> Checked<T> {
        self.report_between(at, left, right, kind);
        Err(Reported)
    }

    /// Reports at an operator, with each operand underlined and labelled with its type.
    #[cold]
    pub(super) fn report_between(&mut self, at: u32, left: &Expr, right: &Expr, kind: Semantic) {
        let [first, second] = [left, right].map(|operand| self.types().display(operand.ty, self.spellings));
        self.report(caret(at), kind).label(left.span, first).label(right.span, second);
    }
}
