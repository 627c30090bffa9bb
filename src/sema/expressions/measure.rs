//! The operators that ask about a type: `sizeof`, `_Alignof` (C11 6.5.3.4), `offsetof` (7.19) and their GNU kin.

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::constant::fold_integer;
use crate::sema::tree::{BinaryOperator, Expr, ExprFlags, ExprKind};
use crate::source::Span;
use crate::types::{Type, TypeKind};

/// How far `offsetof` has come: the constant bytes, and the subscripts that are known only at run time.
struct Offset<'a> {
    ty: Type,
    bytes: u64,
    variable: Vec<&'a Expr<'a>>,
}

impl<'a> Checker<'_, 'a> {
    /// The type that the operand of `sizeof` or `typeof` has or names, and the operand if it is an expression.
    pub(in crate::sema) fn inspected_operand(
        &mut self,
        operand: ast::ExprOrType<'a>,
    ) -> Checked<(Type, Option<&'a Expr<'a>>)> {
        match operand {
            ast::ExprOrType::Type(name) => Ok((self.type_name(name)?, None)),
            ast::ExprOrType::Expr(expr) => {
                self.unevaluated(|this| this.expression(expr)).map(|expr| (expr.ty, Some(expr)))
            }
        }
    }

    pub(super) fn size_of(&mut self, operand: ast::ExprOrType<'a>, span: Span) -> Typed<'a> {
        let (inspected, sizes) = self.with_sizes(|this| this.inspected_operand(operand));
        let (of, operand) = inspected?;
        self.check_measurable("sizeof", of, operand, span)?;
        let kind = ExprKind::SizeOf { of, operand };
        if !self.types().is_variable_length_array(of) {
            return Ok(self.leaf(kind, Type::SIZE, span));
        }
        let flags = operand.map_or(ExprFlags::empty(), Expr::inherited) | ExprFlags::RUNTIME;
        Ok(self.after_sizes(sizes, self.node(kind, Type::SIZE, span, flags)))
    }

    pub(super) fn align_of(&mut self, operand: ast::ExprOrType<'a>, span: Span) -> Typed<'a> {
        let align = self.alignment_of(operand, span)?;
        Ok(self.leaf(ExprKind::Measured(align.into()), Type::SIZE, span))
    }

    /// The alignment of a type or, in GNU C, of the object or member that an expression names.
    pub(in crate::sema) fn alignment_of(&mut self, operand: ast::ExprOrType<'a>, span: Span) -> Checked<u32> {
        let (ty, operand) = self.with_sizes(|this| this.inspected_operand(operand)).0?;
        self.check_measurable("alignof", self.types().base_element(ty), operand, span)?;
        let declared = match operand.map(|operand| operand.kind) {
            Some(ExprKind::Local(id)) => self.unit[id].align,
            Some(ExprKind::Global(id)) => self.unit[id].attributes().align,
            Some(ExprKind::Member { field, .. }) => Some(self.types()[field].align),
            _ => None,
        };
        Ok(declared.unwrap_or_else(|| self.types().align_of(ty)))
    }

    /// 6.5.3.4p1.
    fn check_measurable(
        &mut self,
        operator: &'static str,
        ty: Type,
        operand: Option<&Expr>,
        span: Span,
    ) -> Checked<()> {
        match self.types().kind(ty) {
            TypeKind::Void => self.warn(span, Semantic::MeasureSizeless { operator, what: "void" }),
            TypeKind::Function(_) => self.warn(span, Semantic::MeasureSizeless { operator, what: "function" }),
            _ if self.types().is_incomplete(ty) => {
                return self.fail(span, Semantic::MeasureIncomplete { operator, ty: self.show(ty) });
            }
            _ if operand.is_some_and(|operand| operand.is_lvalue() && self.bit_field(operand).is_some()) => {
                return self.fail(span, Semantic::MeasureBitField { operator });
            }
            _ => {}
        }
        Ok(())
    }

    /// `__builtin_types_compatible_p`, which ignores top-level qualifiers.
    pub(super) fn types_compatible(
        &mut self,
        a: &'a ast::TypeName<'a>,
        b: &'a ast::TypeName<'a>,
        span: Span,
    ) -> Typed<'a> {
        let (a, b) = (self.unevaluated_type(a), self.unevaluated_type(b));
        Ok(self.leaf(ExprKind::Measured(self.types().compatible_unqualified(a?, b?).into()), Type::INT, span))
    }

    pub(super) fn offset_of(&mut self, syntax: &'a ast::Offsetof<'a>, span: Span) -> Typed<'a> {
        let mut offset = Offset { ty: self.unevaluated_type(syntax.ty)?, bytes: 0, variable: Vec::new() };
        for step in syntax.path {
            match *step {
                ast::Designator::Member(name) => self.offset_of_member(&mut offset, name)?,
                ast::Designator::Index(index) | ast::Designator::Range(index, _) => {
                    self.offset_of_element(&mut offset, index)?
                }
            }
        }
        let add = |sum, term| self.binary_node(BinaryOperator::Add, span.start, (sum, term, Type::SIZE), span);
        Ok(offset.variable.into_iter().fold(self.leaf(ExprKind::Measured(offset.bytes), Type::SIZE, span), add))
    }

    fn offset_of_member(&mut self, offset: &mut Offset, name: ast::Name) -> Checked<()> {
        let mut record = self.types().record(offset.ty);
        if record.is_none() {
            return self
                .fail(name.span, Semantic::OffsetofRequires { what: "struct or union", ty: self.show(offset.ty) });
        }
        self.require_complete(offset.ty, name.span, |ty| Semantic::IncompleteDefinition { ty })?;
        while let Some(outer) = record {
            let id = self.find_member(outer, name)?;
            let field = self.types()[id];
            if field.bit_width.is_some() {
                return self.fail(name.span, Semantic::OffsetofBitField { name: self.text(name.symbol) });
            }
            (offset.ty, offset.bytes, record) =
                (field.ty, offset.bytes.wrapping_add(field.offset()), self.anonymous_record(id));
        }
        if offset.ty.is_error() { Err(Reported) } else { Ok(()) }
    }

    fn offset_of_element(&mut self, offset: &mut Offset<'a>, index: &'a ast::Expr<'a>) -> Checked<()> {
        let (index, span) = (self.operand(index)?, index.span);
        let TypeKind::Array { element, .. } = self.types().kind(offset.ty) else {
            return self.fail(span, Semantic::OffsetofRequires { what: "array", ty: self.show(offset.ty) });
        };
        if !self.types().is_integer(index.ty) {
            return self.fail(span, Semantic::SubscriptNotInteger);
        }
        let stride = self.types().size_of(element).unwrap_or(0);
        offset.ty = element;
        match fold_integer(self.unit, index) {
            Some(index) => offset.bytes = offset.bytes.wrapping_add(stride.wrapping_mul(index as u64)),
            None => {
                let product = (
                    self.convert(index, Type::SIZE),
                    self.leaf(ExprKind::Measured(stride), Type::SIZE, span),
                    Type::SIZE,
                );
                offset.variable.push(self.binary_node(BinaryOperator::Multiply, span.start, product, span));
            }
        }
        Ok(())
    }
}
