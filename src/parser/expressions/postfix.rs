//! Postfix operators (C11 6.5.2).

use crate::ast::{Call, Expr, ExprKind, MemberAccess, Name, UnaryOperator};
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed};

impl<'a> Grammar<'_, 'a> {
    #[inline(always)]
    pub(super) fn at_postfix_operator(&self) -> bool {
        use Kind::*;
        matches!(self.kind(), LeftBracket | LeftParen | Dot | Arrow | PlusPlus | MinusMinus)
    }

    /// Applies any postfix operators that follow to `primary`.
    #[inline(always)]
    pub(super) fn postfix_operations(&mut self, primary: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let mut expr = primary;
        while self.at_postfix_operator() {
            self.deepen()?;
            expr = match self.kind() {
                Kind::Dot | Kind::Arrow => self.member(expr)?,
                Kind::LeftParen => self.call(expr)?,
                _ => self.subscript_or_step(expr)?,
            };
        }
        Ok(expr)
    }

    /// C11 6.5.2.3: `base . identifier` or `base -> identifier`
    fn member(&mut self, base: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let (is_arrow, operator_at) = (self.at(Kind::Arrow), self.bump().span.start);
        let Name { symbol: name, span } = self.identifier()?;
        let member = MemberAccess { base, is_arrow, operator_at, name, name_at: span.start };
        Ok(self.expr(base.span.to(span), ExprKind::Member(member)))
    }

    /// C11 6.5.2.2: `callee ( argument-expression-list? )`
    #[inline(never)]
    fn call(&mut self, callee: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let arguments = self.bracketed(|p| {
            if p.at(Kind::RightParen) { Ok(&[][..]) } else { p.comma_separated(Self::assignment_expression) }
        })?;
        let call = self.alloc(Call { callee, arguments, closing_parenthesis: self.cursor.previous });
        Ok(self.expr(self.since(callee.span), ExprKind::Call(call)))
    }

    /// C11 6.5.2.1, 6.5.2.4: `base [ expression ]`, `base ++` or `base --`
    #[inline(never)]
    fn subscript_or_step(&mut self, base: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let operator = match self.kind() {
            Kind::PlusPlus => UnaryOperator::PostIncrement,
            Kind::MinusMinus => UnaryOperator::PostDecrement,
            _ => {
                let index = self.bracketed(Self::expression)?;
                return Ok(self.expr(self.since(base.span), ExprKind::Subscript { base, index }));
            }
        };
        let operator_at = self.bump().span.start;
        Ok(self.expr(self.since(base.span), ExprKind::Unary { operator, operator_at, operand: base }))
    }
}
