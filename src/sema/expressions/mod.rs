//! Expressions (C11 6.5): each operator checks its operands, converts them and gives its result a type.

mod assignment;
mod binary;
mod call;
mod cast;
mod comparison;
mod conditional;
mod conversions;
mod literals;
mod measure;
mod postfix;
mod primary;
mod unary;
mod vector;

use std::cell::Cell;

pub(super) use assignment::Purpose;

use super::checker::{Checked, Checker, Reported};
use super::constant::{self, Value};
use super::tree::{Expr, ExprFlags, ExprKind, VlaSize, WithSizes};
use super::warnings::is_noteworthy;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::source::Span;
use crate::types::Type;

pub(super) type Typed<'a> = Checked<&'a Expr<'a>>;

impl ExprFlags {
    /// An expression that does something when it runs.
    pub(super) const EFFECT: ExprFlags = ExprFlags::RUNTIME.union(ExprFlags::SIDE_EFFECTS);
    /// One that changes an object.
    const STORE: ExprFlags = ExprFlags::EFFECT.union(ExprFlags::STORES);
}

impl Expr<'_> {
    /// What an operand passes on to an expression that always evaluates it.
    pub(super) fn inherited(&self) -> ExprFlags {
        self.flags.get() - (ExprFlags::LVALUE | ExprFlags::PARENTHESIZED)
    }

    /// What it passes on to one that may fold without it.
    pub(super) fn inherited_if_reached(&self) -> ExprFlags {
        self.inherited() - ExprFlags::RUNTIME
    }
}

impl<'a> Checker<'_, 'a> {
    /// An expression as it stands: perhaps an lvalue, an array or a function.
    #[inline(always)]
    pub(super) fn expression(&mut self, expr: &'a ast::Expr<'a>) -> Typed<'a> {
        match expr.kind {
            ast::ExprKind::Identifier(name) => self.identifier(name, expr.span),
            _ => self.operation_or_constant(expr),
        }
    }

    /// Anything but an identifier. Each check is a function of its own, so that this one is a single jump.
    fn operation_or_constant(&mut self, expr: &'a ast::Expr<'a>) -> Typed<'a> {
        use ast::ExprKind as Syntax;
        let span = expr.span;
        match expr.kind {
            Syntax::Number(spelling) => self.number(spelling, span),
            Syntax::Parenthesized(inner) => self.parenthesized(inner),
            Syntax::Subscript { base, index } => self.subscript(base, index, span),
            Syntax::Call(call) => self.call(call, span),
            Syntax::Member(ref member) => self.member(member, span),
            Syntax::Unary { operator, operator_at, operand } => self.unary(operator, operator_at, operand, span),
            Syntax::Cast { ty, operand } => self.cast(ty, operand, span),
            Syntax::Binary(ref binary) => self.binary(binary, span),
            Syntax::Assign(ref assignment) => self.assignment(assignment, span),
            _ => self.rarer_expression(expr),
        }
    }

    #[inline(never)]
    fn rarer_expression(&mut self, expr: &'a ast::Expr<'a>) -> Typed<'a> {
        use ast::ExprKind as Syntax;
        let span = expr.span;
        match expr.kind {
            Syntax::Character(spelling) => self.character(spelling, span),
            Syntax::String(pieces) => self.string(pieces, span),
            Syntax::Bool(truth) => Ok(self.leaf(ExprKind::Integer(truth.into()), Type::BOOL, span)),
            Syntax::Nullptr => Ok(self.leaf(ExprKind::NullPtr, Type::NULLPTR, span)),
            Syntax::Generic(generic) => self.generic_selection(generic),
            Syntax::CompoundLiteral { ty, initializer } => {
                self.sized(|this| this.compound_literal(ty, initializer, span))
            }
            Syntax::Sizeof(operand) => self.size_of(operand, span),
            Syntax::Alignof(operand) => self.align_of(operand, span),
            Syntax::Conditional(conditional) => self.conditional(conditional, span),
            Syntax::Statements(block) => self.statement_expression(block, span),
            Syntax::LabelAddress(name) => self.label_address(name, span),
            Syntax::VaArg { list, ty } => self.sized(|this| this.va_arg(list, ty, span)),
            Syntax::Offsetof(offsetof) => self.offset_of(offsetof, span),
            Syntax::TypesCompatible(a, b) => self.types_compatible(a, b, span),
            Syntax::ConvertVector { vector, ty } => self.convert_vector(vector, ty, span),
            Syntax::Error => Err(Reported),
            Syntax::Identifier(_)
            | Syntax::Number(_)
            | Syntax::Parenthesized(_)
            | Syntax::Subscript { .. }
            | Syntax::Call(_)
            | Syntax::Member(_)
            | Syntax::Unary { .. }
            | Syntax::Cast { .. }
            | Syntax::Binary(_)
            | Syntax::Assign(_) => unreachable!("`expression` checks the common kinds"),
        }
    }

    /// The value of an expression (6.3.2.1).
    pub(super) fn operand(&mut self, expr: &'a ast::Expr<'a>) -> Typed<'a> {
        let expr = match expr.kind {
            ast::ExprKind::Number(spelling) => return self.number(spelling, expr.span),
            _ => self.expression(expr)?,
        };
        self.rvalue(expr)
    }

    /// Checks both operands, even if the first is wrong.
    #[inline(always)]
    pub(super) fn operands(&mut self, a: &'a ast::Expr<'a>, b: &'a ast::Expr<'a>) -> Checked<[&'a Expr<'a>; 2]> {
        let (a, b) = (self.operand(a), self.operand(b));
        Ok([a?, b?])
    }

    /// The value and type of an expression that must fold.
    pub(super) fn constant(&mut self, expr: &'a ast::Expr<'a>) -> Checked<(Value, Type)> {
        let expr = self.expression(expr)?;
        let value =
            if self.types().is_array(expr.ty) || self.types().is_function(expr.ty) { self.rvalue(expr)? } else { expr };
        match constant::fold(self.unit, value) {
            Some(value) if !self.types().is_void(expr.ty) => {
                let ty = if matches!(value, Value::Address(_)) { self.rvalue(expr)?.ty } else { expr.ty };
                Ok((value, ty))
            }
            _ => self.fail(expr.span, Semantic::NotConstant),
        }
    }

    /// An integer constant expression (6.6p6) and its type. Like clang, this accepts any other that folds.
    pub(super) fn integer_constant(&mut self, expr: &'a ast::Expr<'a>) -> Checked<(i128, Type)> {
        let expr = self.operand(expr)?;
        Ok((self.require_integer_constant(expr)?, expr.ty))
    }

    pub(super) fn require_integer_constant(&mut self, expr: &Expr) -> Checked<i128> {
        if let Some(value) = constant::is_integer_constant(self.unit, expr) {
            return Ok(value);
        } else if !self.types().is_integer(expr.ty) {
            return self.fail(expr.span, Semantic::ConstantNotInteger { ty: self.show(expr.ty) });
        }
        let Some(value) = constant::fold_integer(self.unit, expr) else {
            return self.fail(expr.caret(), Semantic::NotIntegerConstant);
        };
        self.warn(expr.span, Semantic::FoldedConstant);
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn node(&self, kind: ExprKind<'a>, ty: Type, span: Span, mut flags: ExprFlags) -> &'a Expr<'a> {
        if is_noteworthy(&kind, ty, self.unit) {
            flags |= ExprFlags::NOTEWORTHY;
        }
        self.arena.alloc(Expr { kind, ty, span, flags: Cell::new(flags) })
    }

    /// A constant.
    #[inline(always)]
    pub(super) fn leaf(&self, kind: ExprKind<'a>, ty: Type, span: Span) -> &'a Expr<'a> {
        self.node(kind, ty, span, ExprFlags::empty())
    }

    /// Lets the tree around a wrong expression be built all the same.
    #[inline(always)]
    pub(super) fn recover(&self, expr: Typed<'a>, span: Span) -> &'a Expr<'a> {
        expr.unwrap_or_else(|Reported| self.node(ExprKind::Error, Type::ERROR, span, ExprFlags::EFFECT))
    }

    /// An expression with a type name in it, after the run-time lengths of that type.
    #[inline(always)]
    fn sized(&mut self, check: impl FnOnce(&mut Self) -> Typed<'a>) -> Typed<'a> {
        let (expr, sizes) = self.with_sizes(check);
        Ok(self.after_sizes(sizes, expr?))
    }

    #[inline(always)]
    fn after_sizes(&self, sizes: &'a [VlaSize<'a>], operand: &'a Expr<'a>) -> &'a Expr<'a> {
        if sizes.is_empty() {
            return operand;
        }
        let flags =
            sizes.iter().fold(operand.flags.get() | ExprFlags::RUNTIME, |flags, size| flags | size.value.inherited());
        self.node(ExprKind::WithSizes(self.arena.alloc(WithSizes { sizes, operand })), operand.ty, operand.span, flags)
    }
}
