//! Declarations (C11 6.7).

mod declarators;
mod initializers;
mod lookahead;
mod parameters;
mod specifier_set;
mod specifiers;
mod tags;
mod type_names;

pub(super) use declarators::Naming;
pub(super) use specifiers::Context;

use smallvec::SmallVec;

use super::{Grammar, Parsed, Reported};
use crate::ast::{
    Attributes, Declaration, Declarator, InitDeclarator, Initializer, Specifiers, StaticAssert, StorageClass,
    StringLiteral,
};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::source::Span;
use crate::target::Standard;

impl<'a> Grammar<'_, 'a> {
    /// C11 6.7: `declaration-specifiers init-declarator-list? ;`, of which `attributes` have been read already.
    pub(super) fn declaration(&mut self, start: Span, attributes: Attributes<'a>) -> &'a Declaration<'a> {
        let specifiers = self.specifiers(Context::Declaration, attributes);
        if self.eat(Kind::Semicolon) {
            return self.alloc(Declaration { specifiers, declarators: &[], span: self.since(start) });
        }
        let first = self.declarator(Naming::Required);
        self.finish_declaration(start, specifiers, first, "at end of declaration")
    }

    /// The declaration that starts a `for`, without its semicolon.
    pub(super) fn declaration_in_for(&mut self, start: Span, attributes: Attributes<'a>) -> &'a Declaration<'a> {
        let specifiers = self.specifiers(Context::Declaration, attributes);
        let first = (!self.at(Kind::Semicolon)).then(|| self.declarator(Naming::Required));
        let declarators = first.map_or(&[][..], |first| self.init_declarator_list(specifiers, first));
        self.alloc(Declaration { specifiers, declarators, span: self.since(start) })
    }

    /// The rest of a declaration, after its `first` declarator.
    #[inline]
    pub(super) fn finish_declaration(
        &mut self,
        start: Span,
        specifiers: &'a Specifiers<'a>,
        first: &'a mut Declarator<'a>,
        place: &'static str,
    ) -> &'a Declaration<'a> {
        let declarators = self.init_declarator_list(specifiers, first);
        if self.at(Kind::LeftBrace) && declarators.last().is_some_and(|last| last.declarator.is_function()) {
            self.syntax_error(self.token().span, Syntax::NestedFunction);
            self.skip_brackets();
        } else {
            // The names are declared even if the end is malformed.
            let _ = self.semicolon(place);
        }
        self.alloc(Declaration { specifiers, declarators, span: self.since(start) })
    }

    /// Those so malformed that they have no name are left out.
    fn init_declarator_list(
        &mut self,
        specifiers: &Specifiers,
        first: &'a mut Declarator<'a>,
    ) -> &'a [InitDeclarator<'a>] {
        let mut declarators = SmallVec::<[InitDeclarator; 2]>::new();
        let mut declarator = first;
        loop {
            let item = self.init_declarator(specifiers, declarator);
            if declarators.is_empty() && item.declarator.name.is_some() && !self.at(Kind::Comma) {
                return self.alloc([item]);
            } else if item.declarator.name.is_some() {
                declarators.push(item);
            }
            if !self.eat(Kind::Comma) {
                return self.list(&declarators);
            }
            declarator = self.declarator(Naming::Required);
        }
    }

    /// What may follow a declarator: `asm-label? attributes? (= initializer)?`
    #[inline(always)]
    fn init_declarator(&mut self, specifiers: &Specifiers, declarator: &'a mut Declarator<'a>) -> InitDeclarator<'a> {
        // 6.2.1p7: the scope begins here, so the initialiser can already see the name.
        if let Some(name) = declarator.name {
            self.names.declare(name.symbol, specifiers.storage == Some(StorageClass::Typedef));
        }
        let asm_label = if self.at(Kind::Asm) { self.simple_asm().ok() } else { None };
        self.gnu_attributes_of(declarator);
        if declarator.name.is_none() {
            self.skip_until(&[Kind::Comma]);
        } else if declarator.is_invalid {
            self.skip_until(&[Kind::Equal, Kind::Comma, Kind::LeftBrace]);
        }
        let initializer = self.eat(Kind::Equal).then(|| {
            let start = self.token().span;
            self.initializer().unwrap_or_else(|Reported| {
                self.skip_until(&[Kind::Comma]);
                Initializer::Expr(self.error_expr(start))
            })
        });
        // What follows on the same line may have been meant as a part of it.
        let is_ended =
            matches!(self.kind(), Kind::Semicolon | Kind::Comma | Kind::RightBrace) || self.at_start_of_line();
        if !is_ended && initializer.is_none() && !self.starts_type_name(self.token()) {
            declarator.is_invalid = true;
        }
        InitDeclarator { declarator, asm_label, initializer }
    }

    /// GNU `asm ( string-literal )`.
    pub(super) fn simple_asm(&mut self) -> Parsed<StringLiteral<'a>> {
        self.bump();
        self.parenthesized("after 'asm'", Self::string_literal)
    }

    /// C11 6.7.10: `_Static_assert ( constant-expression , string-literal ) ;`
    pub(super) fn static_assert(&mut self) -> Parsed<&'a StaticAssert<'a>> {
        let start = self.bump().span;
        self.introduced_in(Standard::C11, start, "'_Static_assert'");
        let (condition, message) = self.parenthesized("after '_Static_assert'", |p| {
            let condition = p.constant_expression()?;
            if p.eat(Kind::Comma) {
                return Ok((condition, Some(p.string_literal()?)));
            }
            if p.at(Kind::RightParen) {
                p.warn_before_c23(p.token().span, "'_Static_assert' with no message");
            }
            Ok((condition, None))
        })?;
        // The assertion is whole even if its end is malformed.
        let _ = self.semicolon("after '_Static_assert'");
        Ok(self.alloc(StaticAssert { condition, message, span: self.since(start) }))
    }

    /// Like [`Self::introduced_in`], for the features of C23 that clang mentions without `-pedantic`.
    pub(super) fn warn_before_c23(&mut self, span: Span, what: &'static str) {
        if self.dialect.standard < Standard::C23 {
            self.diagnostics.report(span, Syntax::C23Extension { what });
        }
    }
}
