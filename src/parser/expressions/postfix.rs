//! Postfix operators (C11 6.5.2).

use crate::ast::{Call, Expr, ExprKind, UnaryOperator};
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed};

impl<'a> Grammar<'_, 'a> {
    /// Applies any postfix operators that follow to `primary`.
    #[inline(always)]
    pub(super) fn postfix_operations(&mut self, primary: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        use Kind::*;
        let mut expr = primary;
        while matches!(self.kind(), LeftBracket | LeftParen | Dot | Arrow | PlusPlus | MinusMinus) {
            expr = self.postfix_operation(expr)?;
        }
        Ok(expr)
    }

    fn postfix_operation(&mut self, base: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        self.deepen()?;
        let operator_at = self.token().span.start;
        let kind = match self.kind() {
            Kind::LeftBracket => ExprKind::Subscript { base, index: self.bracketed(Self::expression)? },
            Kind::LeftParen => self.call(base)?,
            Kind::Dot | Kind::Arrow => {
                let is_arrow = self.bump().kind == Kind::Arrow;
                let name = self.identifier()?;
                ExprKind::Member { base, is_arrow, operator_at, member: name.symbol, member_at: name.span.start }
            }
            _ => {
                let is_increment = self.bump().kind == Kind::PlusPlus;
                let operator = if is_increment { UnaryOperator::PostIncrement } else { UnaryOperator::PostDecrement };
                ExprKind::Unary { operator, operator_at, operand: base }
            }
        };
        Ok(self.expr(self.since(base.span), kind))
    }

    /// C11 6.5.2.2: `callee ( argument-expression-list? )`
    #[inline(never)]
    fn call(&mut self, callee: &'a Expr<'a>) -> Parsed<ExprKind<'a>> {
        let arguments = self.bracketed(|p| {
            if p.at(Kind::RightParen) { Ok(&[][..]) } else { p.comma_separated(Self::assignment_expression) }
        })?;
        Ok(ExprKind::Call(self.alloc(Call { callee, arguments, closing_parenthesis: self.cursor.previous })))
    }
}
