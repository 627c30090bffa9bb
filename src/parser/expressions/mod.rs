//! Expressions (C11 6.5).
//!
//! The standard has a production for each level of precedence. Here one loop serves all the infix operators, from
//! `*` down to the comma, so that reading a lone operand does not take thirteen calls.

mod builtins;
mod postfix;
mod primary;
mod unary;

use super::{Grammar, Parsed};
use crate::ast::{BinaryOperator, Conditional, Expr, ExprKind};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::source::Span;

/// How tightly an infix operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    NotAnOperator,
    Comma,
    Assignment,
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
}

/// The precedence of a token, and the arithmetic that it does.
#[inline(always)]
fn infix(kind: Kind) -> (Precedence, Option<BinaryOperator>) {
    use BinaryOperator::*;
    match kind {
        Kind::Star => (Precedence::Multiplicative, Some(Multiply)),
        Kind::Slash => (Precedence::Multiplicative, Some(Divide)),
        Kind::Percent => (Precedence::Multiplicative, Some(Remainder)),
        Kind::Plus => (Precedence::Additive, Some(Add)),
        Kind::Minus => (Precedence::Additive, Some(Subtract)),
        Kind::LessLess => (Precedence::Shift, Some(ShiftLeft)),
        Kind::GreaterGreater => (Precedence::Shift, Some(ShiftRight)),
        Kind::Less => (Precedence::Relational, Some(Less)),
        Kind::Greater => (Precedence::Relational, Some(Greater)),
        Kind::LessEqual => (Precedence::Relational, Some(LessEqual)),
        Kind::GreaterEqual => (Precedence::Relational, Some(GreaterEqual)),
        Kind::EqualEqual => (Precedence::Equality, Some(Equal)),
        Kind::BangEqual => (Precedence::Equality, Some(NotEqual)),
        Kind::Amp => (Precedence::BitAnd, Some(BitAnd)),
        Kind::Caret => (Precedence::BitXor, Some(BitXor)),
        Kind::Pipe => (Precedence::BitOr, Some(BitOr)),
        Kind::AmpAmp => (Precedence::LogicalAnd, Some(LogicalAnd)),
        Kind::PipePipe => (Precedence::LogicalOr, Some(LogicalOr)),
        Kind::Question => (Precedence::Conditional, None),
        Kind::Equal => (Precedence::Assignment, None),
        Kind::StarEqual => (Precedence::Assignment, Some(Multiply)),
        Kind::SlashEqual => (Precedence::Assignment, Some(Divide)),
        Kind::PercentEqual => (Precedence::Assignment, Some(Remainder)),
        Kind::PlusEqual => (Precedence::Assignment, Some(Add)),
        Kind::MinusEqual => (Precedence::Assignment, Some(Subtract)),
        Kind::LessLessEqual => (Precedence::Assignment, Some(ShiftLeft)),
        Kind::GreaterGreaterEqual => (Precedence::Assignment, Some(ShiftRight)),
        Kind::AmpEqual => (Precedence::Assignment, Some(BitAnd)),
        Kind::CaretEqual => (Precedence::Assignment, Some(BitXor)),
        Kind::PipeEqual => (Precedence::Assignment, Some(BitOr)),
        Kind::Comma => (Precedence::Comma, Some(Comma)),
        _ => (Precedence::NotAnOperator, None),
    }
}

impl<'a> Grammar<'_, 'a> {
    /// C11 6.5.17.
    #[inline]
    pub(super) fn expression(&mut self) -> Parsed<&'a Expr<'a>> {
        self.tighter_than(Precedence::NotAnOperator)
    }

    /// C11 6.5.16.
    #[inline]
    pub(super) fn assignment_expression(&mut self) -> Parsed<&'a Expr<'a>> {
        self.tighter_than(Precedence::Comma)
    }

    /// C11 6.6, which to the grammar is a conditional expression.
    #[inline]
    pub(super) fn constant_expression(&mut self) -> Parsed<&'a Expr<'a>> {
        self.tighter_than(Precedence::Assignment)
    }

    /// An expression whose operators all bind more tightly than `bound`.
    fn tighter_than(&mut self, bound: Precedence) -> Parsed<&'a Expr<'a>> {
        self.nested(|p| {
            let mut left = p.cast_expression()?;
            while infix(p.kind()).0 > bound {
                p.deepen()?;
                left = p.infix_operation(left)?;
            }
            Ok(left)
        })
    }

    /// The operator and the right operand that follow `left`.
    #[inline]
    fn infix_operation(&mut self, left: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let token = self.bump();
        let operator_at = token.span.start;
        let kind = match infix(token.kind) {
            // The grammar wants a unary expression on the left. Any other is no lvalue, so sema refuses it.
            (Precedence::Assignment, operator) => {
                ExprKind::Assign { operator, operator_at, target: left, value: self.assignment_expression()? }
            }
            (precedence, Some(operator)) => {
                ExprKind::Binary { operator, operator_at, left, right: self.tighter_than(precedence)? }
            }
            (_, None) => self.conditional(left, token)?,
        };
        Ok(self.expr(self.since(left.span), kind))
    }

    /// C11 6.5.15: `condition ? expression : conditional-expression`
    fn conditional(&mut self, condition: &'a Expr<'a>, question_mark: Token) -> Parsed<ExprKind<'a>> {
        let then = if self.at(Kind::Colon) {
            self.diagnostics.report(self.token().span, Syntax::OmittedOperand);
            None
        } else {
            Some(self.expression()?)
        };
        if !self.eat(Kind::Colon) {
            if let Some(diagnostic) = self.syntax_error(self.token().span, Syntax::MissingToken { token: ":" }) {
                diagnostic.note(question_mark.span, "to match this '?'");
            }
            return Err(super::Reported);
        }
        let otherwise = self.constant_expression()?;
        let question_mark = question_mark.span;
        Ok(ExprKind::Conditional(self.alloc(Conditional { condition, question_mark, then, otherwise })))
    }

    #[inline(always)]
    pub(super) fn expr(&self, span: Span, kind: ExprKind<'a>) -> &'a Expr<'a> {
        self.alloc(Expr { kind, span })
    }

    /// Stands for a malformed expression that began at `start`.
    #[cold]
    pub(super) fn error_expr(&self, start: Span) -> &'a Expr<'a> {
        self.expr(start, ExprKind::Error)
    }
}
