//! Selection, iteration and jump statements (C11 6.8.4 to 6.8.6).
//!
//! 6.8.4p3, 6.8.5p5: from C99 on, each of these statements is a scope, and so is each body, even without braces.

use super::Place;
use crate::ast::{Expr, For, If, Stmt, StmtKind};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed};
use crate::target::Standard;

impl<'a> Grammar<'_, 'a> {
    /// `if ( expression ) statement (else statement)?`
    #[inline(never)]
    pub(super) fn if_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let keyword = self.bump();
        self.in_scope(|p| {
            let condition = p.condition("after 'if'");
            let then = p.body(keyword);
            let otherwise = p.at(Kind::Else).then(|| p.else_branch());
            if otherwise.is_none() {
                p.check_dangling_else(then);
            }
            Ok(p.stmt(keyword.span, StmtKind::If(p.alloc(If { condition, then, otherwise }))))
        })
    }

    fn else_branch(&mut self) -> &'a Stmt<'a> {
        let keyword = self.bump();
        let branch = self.body(keyword);
        self.last_else = Some(self.since(keyword.span));
        branch
    }

    #[cold]
    pub(super) fn stray_else(&mut self) -> &'a Stmt<'a> {
        self.syntax_error(self.token().span, Syntax::StrayElse);
        self.else_branch()
    }

    /// `switch ( expression ) statement`
    #[inline(never)]
    pub(super) fn switch_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let keyword = self.bump();
        self.in_scope(|p| {
            let (condition, body) = (p.condition("after 'switch'"), p.body(keyword));
            Ok(p.stmt(keyword.span, StmtKind::Switch { condition, body }))
        })
    }

    /// `while ( expression ) statement`
    #[inline(never)]
    pub(super) fn while_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let keyword = self.bump();
        self.in_scope(|p| {
            let (condition, body) = (p.condition("after 'while'"), p.body(keyword));
            Ok(p.stmt(keyword.span, StmtKind::While { condition, body }))
        })
    }

    /// `do statement while ( expression ) ;`
    #[inline(never)]
    pub(super) fn do_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let keyword = self.bump();
        self.in_scope(|p| {
            let body = p.in_scope(|p| p.statement(Place::Body));
            if !p.eat(Kind::While) {
                return Err(p.expected("'while' in do/while loop"));
            }
            let condition = p.condition("after 'while'");
            // The body is kept even if the end is malformed, for the sake of its labels.
            let _ = p.semicolon("after do/while statement");
            Ok(p.stmt(keyword.span, StmtKind::Do { body, condition }))
        })
    }

    /// `for ( clause expression? ; expression? ) statement`
    #[inline(never)]
    pub(super) fn for_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let keyword = self.bump();
        let opening = self.token();
        self.expect_in(Kind::LeftParen, "after 'for'")?;
        self.in_scope(|p| {
            let mut init = p.stmt(opening.span, StmtKind::Error);
            let clauses = p.for_clauses(&mut init).inspect_err(|_| p.skip_for_clauses());
            let (condition, step) = p.close(opening, clauses).unwrap_or_default();
            let body = p.body(keyword);
            Ok(p.stmt(keyword.span, StmtKind::For(p.alloc(For { init, condition, step, body }))))
        })
    }

    /// The first clause goes to `init`, so that what it declares outlives an error in the other two.
    fn for_clauses(&mut self, init: &mut &'a Stmt<'a>) -> Parsed<(Option<&'a Expr<'a>>, Option<&'a Expr<'a>>)> {
        const PLACE: &str = "in 'for' statement specifier";
        let start = self.token().span;
        if self.at_extension_declaration() {
            self.bump();
        }
        let attributes = self.attributes();
        let kind = if self.at(Kind::StaticAssert) {
            StmtKind::StaticAssert(self.static_assert()?)
        } else if self.at_declaration() {
            self.introduced_in(Standard::C99, start, "a declaration in a 'for' loop");
            StmtKind::Declaration(self.declaration_in_for(start, attributes))
        } else {
            self.refuse_standard_attributes(attributes);
            self.expression_before(Kind::Semicolon)?.map_or(StmtKind::Null, StmtKind::Expr)
        };
        *init = self.stmt(start, kind);
        if !matches!(kind, StmtKind::StaticAssert(_)) {
            self.expect_in(Kind::Semicolon, PLACE)?;
        }
        let condition = self.expression_before(Kind::Semicolon)?;
        self.expect_in(Kind::Semicolon, PLACE)?;
        Ok((condition, self.expression_before(Kind::RightParen)?))
    }

    /// Skips to the `)` of a `for`, over the two semicolons that it may yet hold.
    fn skip_for_clauses(&mut self) {
        for _ in 0..2 {
            self.skip_until(&[Kind::RightParen]);
            self.eat(Kind::Semicolon);
        }
    }

    /// An expression, or nothing if `end` comes next.
    #[inline]
    fn expression_before(&mut self, end: Kind) -> Parsed<Option<&'a Expr<'a>>> {
        if self.at(end) { Ok(None) } else { self.expression().map(Some) }
    }

    /// `( expression )`. A malformed one becomes an error node, so that the body is still checked.
    #[inline(always)]
    fn condition(&mut self, place: &'static str) -> &'a Expr<'a> {
        let start = self.token();
        match self.parenthesized(place, Self::expression) {
            Ok(condition) if !self.at(Kind::RightParen) => condition,
            condition => self.malformed_condition(start, condition),
        }
    }

    #[cold]
    fn malformed_condition(&mut self, start: Token, condition: Parsed<&'a Expr<'a>>) -> &'a Expr<'a> {
        if start.kind != Kind::LeftParen {
            self.skip_until(&[Kind::RightParen, Kind::LeftBrace]);
        } else if condition.is_ok() {
            let span = self.token().span;
            if let Some(diagnostic) = self.syntax_error(span, Syntax::Extraneous { token: ")" }) {
                diagnostic.fix(span, "");
            }
        }
        while self.eat(Kind::RightParen) {}
        self.error_expr(start.span)
    }

    /// The statement that `keyword` governs.
    #[inline(always)]
    fn body(&mut self, keyword: Token) -> &'a Stmt<'a> {
        if self.at(Kind::LeftBrace) {
            return self.statement(Place::Body);
        }
        let (head_end, first) = (self.cursor.previous, self.token());
        let body = self.in_scope(|p| p.statement(Place::Body));
        self.check_layout(keyword, head_end, first, body);
        body
    }

    /// `goto`, `continue`, `break` or `return`.
    #[inline(never)]
    pub(super) fn jump_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let keyword = self.bump();
        let (kind, place) = match keyword.kind {
            Kind::Return => (StmtKind::Return(self.expression_before(Kind::Semicolon)?), "after return statement"),
            Kind::Break => (StmtKind::Break, "after break statement"),
            Kind::Continue => (StmtKind::Continue, "after continue statement"),
            _ if self.eat(Kind::Star) => {
                self.diagnostics.report(self.cursor.previous, Syntax::LabelAsValue { what: "indirect-goto" });
                (StmtKind::ComputedGoto(self.expression()?), "after goto statement")
            }
            _ => (StmtKind::Goto(self.identifier()?), "after goto statement"),
        };
        Ok(self.terminated(keyword.span, kind, place))
    }
}
