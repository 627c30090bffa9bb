//! The unary operators (C11 6.5.3), and postfix `++` and `--` (6.5.2.4).

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported, caret};
use crate::sema::tree::{Expr, ExprFlags, ExprKind, UnaryOperator};
use crate::source::Span;
use crate::types::{Class, Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn unary(
        &mut self,
        operator: ast::UnaryOperator,
        at: u32,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> Typed<'a> {
        use {UnaryOperator::*, ast::UnaryOperator as Syntax};
        match operator {
            Syntax::PostIncrement => self.step(PostIncrement, at, operand, span),
            Syntax::PostDecrement => self.step(PostDecrement, at, operand, span),
            Syntax::PreIncrement => self.step(PreIncrement, at, operand, span),
            Syntax::PreDecrement => self.step(PreDecrement, at, operand, span),
            Syntax::AddressOf => self.address_of(operand, span),
            Syntax::Dereference => self.dereference(operand, span),
            Syntax::Plus => self.unary_arithmetic(Plus, operand, span),
            Syntax::Minus => self.unary_arithmetic(Negate, operand, span),
            Syntax::BitNot => self.unary_arithmetic(Complement, operand, span),
            Syntax::LogicalNot => self.unary_arithmetic(Not, operand, span),
            Syntax::Real => self.complex_part(Real, operand, span),
            Syntax::Imaginary => self.complex_part(Imaginary, operand, span),
            Syntax::Extension => self.expression(operand),
        }
    }

    #[inline(always)]
    fn unary_node(
        &self,
        operator: UnaryOperator,
        operand: &'a Expr<'a>,
        ty: Type,
        span: Span,
        flags: ExprFlags,
    ) -> Typed<'a> {
        Ok(self.node(ExprKind::Unary { operator, operand }, ty, span, operand.inherited() | flags))
    }

    fn step(&mut self, operator: UnaryOperator, at: u32, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let operand = self.expression(operand)?;
        let ty = self.types().without_atomic(operand.ty).unqualified();
        match self.types().kind(ty) {
            TypeKind::Pointer(pointee) => self.require_stride(pointee, caret(at))?,
            _ if self.types().is_arithmetic(ty) => {}
            _ => {
                let is_increment = matches!(operator, UnaryOperator::PreIncrement | UnaryOperator::PostIncrement);
                let verb = if is_increment { "increment" } else { "decrement" };
                return self.fail_at(caret(at), operand, Semantic::CannotStep { verb, ty: self.show(operand.ty) });
            }
        }
        self.require_modifiable(operand, at)?;
        self.unary_node(operator, operand, ty, span, ExprFlags::STORE)
    }

    /// 6.5.3.2p1.
    fn address_of(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let operand = self.expression(operand)?;
        let designates = match operand.kind {
            ExprKind::Subscript { base, .. } if self.types().is_vector(base.ty) => {
                return self.fail_at(span, operand, Semantic::AddressOf { what: "vector element" });
            }
            ExprKind::Global(_) | ExprKind::Subscript { .. } => true,
            ExprKind::Unary { operator: UnaryOperator::Dereference, .. } => true,
            _ => operand.is_lvalue(),
        };
        if !designates {
            return self.fail_at(span, operand, Semantic::AddressOfRvalue { ty: self.show(operand.ty) });
        } else if self.bit_field(operand).is_some() {
            return self.fail_at(span, operand, Semantic::AddressOf { what: "bit-field" });
        }
        self.expose_address(operand, span)?;
        let ty = self.unit.types.pointer_to(operand.ty);
        self.unary_node(UnaryOperator::AddressOf, operand, ty, span, ExprFlags::empty())
    }

    fn dereference(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let pointer = self.operand(operand)?;
        let Some(ty) = self.types().pointee(pointer.ty) else {
            return self.fail_at(span, pointer, Semantic::DereferenceNonPointer { ty: self.show(pointer.ty) });
        };
        self.unary_node(UnaryOperator::Dereference, pointer, ty, span, self.category_of_pointee(ty))
    }

    /// 6.3.2.1p1: neither a function nor `void` is an lvalue.
    #[inline]
    pub(super) fn category_of_pointee(&self, ty: Type) -> ExprFlags {
        if matches!(ty.class(), Class::Void | Class::Function) { ExprFlags::empty() } else { ExprFlags::LVALUE }
    }

    /// 6.5.3.3.
    fn unary_arithmetic(&mut self, operator: UnaryOperator, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let (operand, types) = (self.operand(operand)?, self.types());
        let element =
            if types.is_vector(operand.ty) { types.element(operand.ty).unwrap_or(operand.ty) } else { operand.ty };
        let is_valid = match operator {
            UnaryOperator::Not => types.is_scalar(operand.ty),
            UnaryOperator::Complement => types.is_integer(element) || types.is_complex(element),
            _ => types.is_arithmetic(element),
        };
        if !is_valid {
            return self.fail_at(span, operand, Semantic::InvalidUnaryOperand { ty: self.show(operand.ty) });
        } else if operator == UnaryOperator::Not {
            return self.unary_node(operator, operand, Type::INT, span, ExprFlags::empty());
        }
        let operand = self.promote(operand);
        self.unary_node(operator, operand, operand.ty, span, ExprFlags::empty())
    }

    /// GNU `__real__` and `__imag__`. A real number is its own real part.
    #[inline(never)]
    fn complex_part(&mut self, operator: UnaryOperator, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let operand = self.expression(operand)?;
        let is_complex = self.types().is_complex(operand.ty);
        let stays_lvalue = is_complex
            || operator == UnaryOperator::Real && self.types().is_real(operand.ty) && self.bit_field(operand).is_none();
        let operand = if stays_lvalue { operand } else { self.rvalue(operand)? };
        if !self.types().is_arithmetic(operand.ty) {
            return self.fail_at(span, operand, Semantic::InvalidUnaryOperand { ty: self.show(operand.ty) });
        }
        let ty = self.types().element(operand.ty).unwrap_or(operand.ty);
        self.unary_node(operator, operand, ty, span, operand.flags.get() & ExprFlags::LVALUE)
    }

    /// Fails at `span`, with the operand underlined.
    #[cold]
    pub(in crate::sema) fn fail_at<T>(&mut self, span: Span, operand: &Expr, kind: Semantic) -> Checked<T> {
        self.report(Span { end: span.start + 1, ..span }, kind).label(operand.span, "");
        Err(Reported)
    }
}
