//! Primary expressions (C11 6.5.1).

use crate::ast::{Association, Expr, ExprKind, ExprOrType, Generic};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed, Reported};
use crate::source::{Span, Symbol};
use crate::target::Standard;

impl<'a> Grammar<'_, 'a> {
    /// Reads a token that is a whole expression.
    #[inline(always)]
    fn one_token(&mut self, kind: impl FnOnce(Symbol) -> ExprKind<'a>) -> &'a Expr<'a> {
        let token = self.bump();
        self.expr(token.span, kind(token.symbol))
    }

    /// Reads a name or a number, if one comes next.
    #[inline(always)]
    pub(super) fn name_or_number(&mut self) -> Option<&'a Expr<'a>> {
        match self.kind() {
            Kind::Identifier if !self.names.is_typedef(self.token().symbol) => {
                Some(self.one_token(ExprKind::Identifier))
            }
            Kind::Number => Some(self.one_token(ExprKind::Number)),
            _ => None,
        }
    }

    #[cold]
    fn type_name_as_operand(&mut self) -> Reported {
        let token = self.token();
        self.syntax_error(token.span, Syntax::UnexpectedTypeName { name: self.spelling(token) });
        Reported
    }

    /// A primary expression other than a name, a number or one in parentheses.
    #[inline(never)]
    pub(super) fn primary_expression(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.token().span;
        let kind = match self.kind() {
            Kind::Identifier => return Err(self.type_name_as_operand()),
            Kind::Character => ExprKind::Character(self.bump().symbol),
            Kind::String => ExprKind::String(self.string_literal()?),
            Kind::Func | Kind::Function | Kind::PrettyFunction => ExprKind::Identifier(self.bump().symbol),
            Kind::True | Kind::False => ExprKind::Bool(self.bump().kind == Kind::True),
            Kind::Nullptr => return Ok(self.one_token(|_| ExprKind::Nullptr)),
            Kind::Generic => self.generic_selection()?,
            _ => self.builtin()?,
        };
        Ok(self.expr(self.since(start), kind))
    }

    /// What follows `opening` in `( expression )` or GNU `({ ... })`.
    #[inline(always)]
    pub(super) fn parenthesized_expression(&mut self, opening: Token) -> Parsed<&'a Expr<'a>> {
        if self.at(Kind::LeftBrace) {
            return self.statement_expression(opening);
        }
        let inner = self.expression();
        let inner = self.close(opening, inner)?;
        Ok(self.expr(self.since(opening.span), ExprKind::Parenthesized(inner)))
    }

    #[inline(never)]
    fn statement_expression(&mut self, opening: Token) -> Parsed<&'a Expr<'a>> {
        self.diagnostics.report(opening.span, Syntax::StatementExpression);
        let block = self.in_scope(Self::compound_statement);
        self.close(opening, Ok(()))?;
        Ok(self.expr(self.since(opening.span), ExprKind::Statements(block)))
    }

    /// C11 6.5.1.1: `_Generic ( assignment-expression , generic-assoc-list )`
    fn generic_selection(&mut self) -> Parsed<ExprKind<'a>> {
        let keyword = self.bump().span;
        self.introduced_in(Standard::C11, keyword, "'_Generic'");
        self.parenthesized("after '_Generic'", |p| {
            let controlling = p.type_name_or(Self::assignment_expression)?;
            if let ExprOrType::Type(ty) = controlling {
                p.diagnostics.report(ty.span, Syntax::C2yFeature { what: "a type as the operand of '_Generic'" });
            }
            p.expect(Kind::Comma)?;
            let mut default = None;
            let associations = p.comma_separated(|p| p.generic_association(&mut default))?;
            Ok(ExprKind::Generic(p.alloc(Generic { controlling, associations })))
        })
    }

    /// `default` is the place of an earlier `default` association.
    fn generic_association(&mut self, default: &mut Option<Span>) -> Parsed<Association<'a>> {
        let start = self.token().span;
        let ty = if self.eat(Kind::Default) { None } else { Some(self.type_name()?) };
        if ty.is_none()
            && let Some(previous) = default.replace(start)
        {
            let diagnostic = self.diagnostics.report(start, Syntax::DuplicateDefaultAssociation);
            diagnostic.note(previous, "previous default generic association is here");
            return Err(Reported);
        }
        self.expect(Kind::Colon)?;
        Ok(Association { ty, value: self.assignment_expression()? })
    }

    /// A type name if one starts here, or else `expression`.
    pub(in crate::parser) fn type_name_or(
        &mut self,
        expression: fn(&mut Self) -> Parsed<&'a Expr<'a>>,
    ) -> Parsed<ExprOrType<'a>> {
        if self.at_type_name() {
            self.type_name().map(ExprOrType::Type)
        } else {
            expression(self).map(ExprOrType::Expr)
        }
    }
}
