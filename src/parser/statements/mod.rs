//! Statements (C11 6.8) and external definitions (6.9).

mod asm;
mod control;
mod external;
mod labels;
mod layout;

use smallvec::SmallVec;

use super::{Grammar, Parsed, Reported};
use crate::ast::{Attributed, Attributes, Block, Stmt, StmtKind};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::source::Span;
use crate::target::Standard;

/// Where a statement stands, which decides whether a declaration could stand there too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    BlockItem,
    /// The body of an `if`, a `switch` or a loop.
    Body,
}

impl<'a> Grammar<'_, 'a> {
    /// C11 6.8.2: `{ block-item-list? }`. The caller opens its scope.
    #[inline(never)]
    pub(super) fn compound_statement(&mut self) -> &'a Block<'a> {
        let opening = self.bump();
        let mut items = SmallVec::<[&Stmt; 16]>::new();
        while self.at(Kind::Label) {
            items.push(self.recovering(Self::local_labels));
        }
        while !matches!(self.kind(), Kind::RightBrace | Kind::Eof) {
            items.push(self.statement(Place::BlockItem));
        }
        let closing_brace = self.token().span;
        if self.close(opening, Ok(())).is_err() {
            items.push(self.alloc(Stmt { kind: StmtKind::Error, span: closing_brace }));
        }
        if self.dialect.standard < Standard::C99 {
            self.check_declarations_come_first(&items);
        }
        self.alloc(Block { items: self.list(&items), opening_brace: opening.span, closing_brace })
    }

    fn check_declarations_come_first(&mut self, items: &[&Stmt]) {
        let is_declaration = |item: &&&Stmt| matches!(item.kind, StmtKind::Declaration(_));
        let is_statement = |item: &Stmt| {
            use StmtKind::*;
            !matches!(item.kind, Declaration(_) | StaticAssert(_) | LocalLabels(_) | Pragma(_))
        };
        if let Some(late) = items.iter().skip_while(|item| !is_statement(item)).find(is_declaration) {
            self.diagnostics.report(late.span, Syntax::DeclarationAfterStatement);
        }
    }

    /// C11 6.8. A malformed statement is skipped.
    fn statement(&mut self, place: Place) -> &'a Stmt<'a> {
        self.recovering(|p| p.nested(|p| p.any_statement(place)))
    }

    /// The node of a statement that runs from `start` to the last token that was read.
    #[inline(always)]
    fn stmt(&self, start: Span, kind: StmtKind<'a>) -> &'a Stmt<'a> {
        self.alloc(Stmt { kind, span: self.since(start) })
    }

    /// Runs `production`, and skips the rest of the statement if it fails.
    #[inline(always)]
    fn recovering(&mut self, production: impl FnOnce(&mut Self) -> Parsed<&'a Stmt<'a>>) -> &'a Stmt<'a> {
        let start = self.token().span;
        production(self).unwrap_or_else(|Reported| {
            self.skip_statement();
            self.stmt(start, StmtKind::Error)
        })
    }

    #[inline(always)]
    fn any_statement(&mut self, place: Place) -> Parsed<&'a Stmt<'a>> {
        let start = self.token().span;
        match self.kind() {
            Kind::Identifier if self.peek(1).kind != Kind::Colon => self.declaration_or_expression(place),
            Kind::Identifier | Kind::Case | Kind::Default => Ok(self.labeled_statement(start, &[])),
            Kind::LeftBrace => {
                let block = self.in_scope(Self::compound_statement);
                Ok(self.stmt(start, StmtKind::Block(block)))
            }
            Kind::Semicolon => Ok(self.terminated(start, StmtKind::Null, "")),
            Kind::If => self.if_statement(),
            Kind::Switch => self.switch_statement(),
            Kind::While => self.while_statement(),
            Kind::Do => self.do_statement(),
            Kind::For => self.for_statement(),
            Kind::Goto | Kind::Continue | Kind::Break | Kind::Return => self.jump_statement(),
            Kind::Asm => self.asm_statement(),
            Kind::Else => Ok(self.stray_else()),
            Kind::Pragma => Ok(self.pragma_statement(place)),
            Kind::StaticAssert if place == Place::BlockItem => {
                self.static_assert().map(|assertion| self.stmt(start, StmtKind::StaticAssert(assertion)))
            }
            Kind::Extension if self.at_extension_declaration() => Ok(self.extension_declaration(place)),
            _ if self.at_attribute() => Ok(self.attributed_statement(place)),
            _ => self.declaration_or_expression(place),
        }
    }

    #[inline(always)]
    fn declaration_or_expression(&mut self, place: Place) -> Parsed<&'a Stmt<'a>> {
        let start = self.token().span;
        if self.at_declaration() {
            return Ok(self.declaration_statement(start, &[], place));
        }
        let expr = self.expression()?;
        Ok(self.terminated(start, StmtKind::Expr(expr), "after expression"))
    }

    #[inline(never)]
    fn declaration_statement(&mut self, start: Span, attributes: Attributes<'a>, place: Place) -> &'a Stmt<'a> {
        if place == Place::Body {
            self.syntax_error(start, Syntax::DeclarationAsBody);
        }
        let declaration = self.declaration(start, attributes);
        self.stmt(start, StmtKind::Declaration(declaration))
    }

    /// Reads the `;` that ends a statement.
    #[inline(always)]
    fn terminated(&mut self, start: Span, kind: StmtKind<'a>, place: &'static str) -> &'a Stmt<'a> {
        match self.semicolon(place) {
            Ok(()) => self.stmt(start, kind),
            Err(Reported) => self.stmt(start, StmtKind::Error),
        }
    }

    /// Attributes, and the declaration, label or statement that they belong to.
    #[inline(never)]
    fn attributed_statement(&mut self, place: Place) -> &'a Stmt<'a> {
        let start = self.token().span;
        let attributes = self.attributes();
        if self.at(Kind::Identifier) && self.at_label() {
            self.labeled_statement(start, attributes)
        } else if self.at_declaration() {
            self.declaration_statement(start, attributes, place)
        } else {
            let statement = self.statement(Place::Body);
            self.stmt(start, StmtKind::Attributed(self.alloc(Attributed { attributes, statement })))
        }
    }

    /// GNU `__extension__` before a declaration.
    #[inline(never)]
    fn extension_declaration(&mut self, place: Place) -> &'a Stmt<'a> {
        let start = self.bump().span;
        let declaration = self.statement(place);
        self.diagnostics.allow_extensions(self.since(start));
        self.stmt(start, declaration.kind)
    }

    /// Whether `__extension__` and a declaration come next. Repeats of the keyword are dropped.
    #[inline(never)]
    fn at_extension_declaration(&mut self) -> bool {
        while self.at(Kind::Extension) && self.peek(1).kind == Kind::Extension {
            self.bump();
        }
        let next = self.peek(1);
        self.at(Kind::Extension)
            && (self.starts_specifiers(next) || matches!(next.kind, Kind::StaticAssert | Kind::LeftBracket))
    }

    /// Reads any number of `__extension__`s, and returns whether there was one.
    #[inline]
    pub(super) fn extension_keywords(&mut self) -> bool {
        let is_there = self.at(Kind::Extension);
        while self.eat(Kind::Extension) {}
        is_there
    }

    /// Reads a `;` that ends nothing.
    pub(super) fn extra_semicolon(&mut self, place: &'static str) {
        let span = self.bump().span;
        self.diagnostics.report(span, Syntax::ExtraSemicolon { place }).fix(span, "");
    }

    /// A pragma is no statement, so one at the start of a body is put in a block with the body that follows.
    #[inline(never)]
    fn pragma_statement(&mut self, place: Place) -> &'a Stmt<'a> {
        let (start, pragma) = (self.token().span, self.pragma());
        let pragma = self.stmt(start, StmtKind::Pragma(pragma));
        if place == Place::BlockItem {
            return pragma;
        }
        let items = [pragma, self.statement(place)];
        let block = Block { items: self.list(&items), opening_brace: start, closing_brace: self.cursor.previous };
        self.stmt(start, StmtKind::Block(self.alloc(block)))
    }

    /// GNU `__label__ identifier-list ;`
    fn local_labels(&mut self) -> Parsed<&'a Stmt<'a>> {
        let start = self.bump().span;
        let names = self.comma_separated(Self::identifier)?;
        Ok(self.terminated(start, StmtKind::LocalLabels(names), "after '__label__'"))
    }
}
