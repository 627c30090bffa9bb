//! Expressions (C11 6.5).
//!
//! The standard has a production for each level of precedence. Here one loop serves all the infix operators, from
//! `*` down to the comma, so that reading a lone operand does not take thirteen calls.

mod builtins;
mod postfix;
mod primary;
mod unary;

use super::{Grammar, Parsed};
use crate::ast::{Assignment, Binary, BinaryOperator, Conditional, Expr, ExprKind};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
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
const fn infix(kind: Kind) -> (Precedence, Option<BinaryOperator>) {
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

/// [`infix`] of every kind of token. To look it up takes no branch.
const INFIX: [(Precedence, Option<BinaryOperator>); Kind::ALL.len()] = {
    let (mut table, mut index) = ([(Precedence::NotAnOperator, None); Kind::ALL.len()], 0);
    while index < table.len() {
        table[index] = infix(Kind::ALL[index]);
        index += 1;
    }
    table
};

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
        // Most operands are one token, and then nothing nests.
        match self.name_or_number() {
            Some(operand) if !self.at_postfix_operator() && !self.at_operator_above(bound) => Ok(operand),
            primary => self.operations(primary, bound),
        }
    }

    #[inline(always)]
    fn at_operator_above(&self, bound: Precedence) -> bool {
        INFIX[self.kind() as usize].0 > bound
    }

    /// The rest of [`Self::tighter_than`], which may have read a `primary` expression.
    #[inline(never)]
    fn operations(&mut self, primary: Option<&'a Expr<'a>>, bound: Precedence) -> Parsed<&'a Expr<'a>> {
        self.nested(|p| {
            let mut left = p.cast_expression_from(primary)?;
            while p.at_operator_above(bound) {
                p.deepen()?;
                left = p.infix_operation(left)?;
            }
            Ok(left)
        })
    }

    /// The operator and the right operand that follow `left`.
    #[inline(always)]
    fn infix_operation(&mut self, left: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let token = self.bump();
        let operator_at = token.span.start;
        match INFIX[token.kind as usize] {
            // The grammar wants a unary expression on the left. Any other is no lvalue, so sema refuses it.
            (Precedence::Assignment, operator) => {
                let value = self.assignment_expression()?;
                Ok(self.expr(
                    self.since(left.span),
                    ExprKind::Assign(Assignment { operator, operator_at, target: left, value }),
                ))
            }
            (precedence, Some(operator)) => {
                let right = self.tighter_than(precedence)?;
                Ok(self.expr(self.since(left.span), ExprKind::Binary(Binary { operator, operator_at, left, right })))
            }
            (_, None) => self.conditional(left, token.span),
        }
    }

    /// C11 6.5.15: `condition ? expression : conditional-expression`
    #[inline(never)]
    fn conditional(&mut self, condition: &'a Expr<'a>, question_mark: Span) -> Parsed<&'a Expr<'a>> {
        let then = if self.at(Kind::Colon) {
            self.diagnostics.report(self.token().span, Syntax::OmittedOperand);
            None
        } else {
            Some(self.expression()?)
        };
        if !self.eat(Kind::Colon) {
            if let Some(diagnostic) = self.syntax_error(self.token().span, Syntax::MissingToken { token: ":" }) {
                diagnostic.note(question_mark, "to match this '?'");
            }
            return Err(super::Reported);
        }
        let otherwise = self.constant_expression()?;
        let conditional = self.alloc(Conditional { condition, question_mark, then, otherwise });
        Ok(self.expr(self.since(condition.span), ExprKind::Conditional(conditional)))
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
