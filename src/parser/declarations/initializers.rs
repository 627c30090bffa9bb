//! Initialisers (C11 6.7.9).

use smallvec::SmallVec;

use crate::ast::{Designated, Designator, Element, Initializer, InitializerList, ListedNumber};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed};
use crate::target::Standard;

/// Fewer numbers in a row are not worth keeping apart from the other elements.
const SHORTEST_RUN: usize = 32;

impl<'a> Grammar<'_, 'a> {
    /// `assignment-expression` or `{ initializer-list ,? }`
    #[inline]
    pub(super) fn initializer(&mut self) -> Parsed<Initializer<'a>> {
        if self.at(Kind::LeftBrace) {
            self.initializer_list().map(Initializer::List)
        } else {
            self.assignment_expression().map(Initializer::Expr)
        }
    }

    pub(in crate::parser) fn initializer_list(&mut self) -> Parsed<&'a InitializerList<'a>> {
        let start = self.token().span;
        let (leading_numbers, elements) = self.nested(|p| p.bracketed(|p| Ok((p.leading_numbers(), p.elements()?))))?;
        if elements.is_empty() {
            self.introduced_in(Standard::C23, start, "an empty initializer");
        }
        Ok(self.alloc(InitializerList { leading_numbers, elements, span: self.since(start) }))
    }

    /// The plain numbers that a long table starts with, copied straight from the tokens.
    #[inline]
    fn leading_numbers(&mut self) -> &'a [&'a [ListedNumber]] {
        if !self.at(Kind::Number) || self.peek(2).kind != Kind::Number {
            return &[];
        }
        self.runs_of_numbers()
    }

    #[inline(never)]
    fn runs_of_numbers(&mut self) -> &'a [&'a [ListedNumber]] {
        let (arena, mut runs) = (self.arena, SmallVec::<[&[ListedNumber]; 4]>::new());
        loop {
            let (pairs, _) = self.ahead(2 * SHORTEST_RUN + 2).as_chunks();
            let is_listed = |[number, comma]: &&[Token; 2]| {
                number.kind == Kind::Number && comma.kind == Kind::Comma && !number.span.is_from_macro()
            };
            // The last of them is left, so that the list has an element.
            let count = pairs.iter().take_while(is_listed).count().saturating_sub(1);
            if count < SHORTEST_RUN {
                return self.list(&runs);
            }
            let listed = |[number, _]: &[Token; 2]| ListedNumber { spelling: number.symbol, start: number.span.start };
            runs.push(arena.alloc_slice_fill_with(count, |index| listed(&pairs[index])));
            self.bump_many(2 * count);
        }
    }

    /// The elements up to the closing brace. Each malformed one is reported, and then the whole list fails.
    fn elements(&mut self) -> Parsed<&'a [Element<'a>]> {
        let mut elements = SmallVec::<[Element; 16]>::new();
        let mut outcome = Ok(());
        while !self.at(Kind::RightBrace) {
            match self.element() {
                Ok(element) => elements.push(element),
                Err(reported) => {
                    outcome = Err(reported);
                    self.skip_until(&[Kind::Comma]);
                }
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        outcome.map(|()| self.list(&elements))
    }

    /// `designation? initializer`
    #[inline(always)]
    fn element(&mut self) -> Parsed<Element<'a>> {
        match (self.kind(), self.peek(1).kind) {
            (Kind::Number, Kind::Comma | Kind::RightBrace) => {
                let number = self.bump();
                Ok(Element::Number(number.symbol, number.span))
            }
            (Kind::Dot | Kind::LeftBracket, _) | (Kind::Identifier, Kind::Colon) => {
                self.designated_element().map(Element::Designated)
            }
            (Kind::LeftBrace, _) => self.initializer_list().map(Element::List),
            _ => self.assignment_expression().map(Element::Expr),
        }
    }

    #[inline(never)]
    fn designated_element(&mut self) -> Parsed<&'a Designated<'a>> {
        let start = self.token().span;
        self.introduced_in(Standard::C99, start, "a designated initializer");
        let designators = if self.at(Kind::Identifier) { self.old_style_designation() } else { self.designation()? };
        let initializer = self.initializer()?;
        Ok(self.alloc(Designated { designators, initializer, span: self.since(start) }))
    }

    /// `designator-list =`
    fn designation(&mut self) -> Parsed<&'a [Designator<'a>]> {
        let mut designators = SmallVec::<[Designator; 2]>::new();
        while matches!(self.kind(), Kind::Dot | Kind::LeftBracket) {
            designators.push(match self.eat(Kind::Dot) {
                true => Designator::Member(self.identifier()?),
                false => self.bracketed(Self::array_designator)?,
            });
        }
        if !self.at(Kind::Equal) && matches!(designators[..], [Designator::Index(_) | Designator::Range(..)]) {
            let gap = self.cursor.previous.after();
            self.diagnostics.report(self.token().span, Syntax::OldDesignator { what: "'missing ='" }).fix(gap, " =");
        } else {
            self.expect_in(Kind::Equal, "after a designator")?;
        }
        Ok(self.list(&designators))
    }

    /// GNU `member :`
    fn old_style_designation(&mut self) -> &'a [Designator<'a>] {
        let (member, colon) = (self.name(), self.bump().span);
        let replacement = format!(".{} =", self.source.spellings().text(member.symbol));
        let warning = Syntax::OldDesignator { what: "old-style field" };
        self.diagnostics.report(member.span, warning).fix(member.span.to(colon), replacement);
        self.list(&[Designator::Member(member)])
    }

    /// An index, or GNU `first ... last`.
    fn array_designator(&mut self) -> Parsed<Designator<'a>> {
        let first = self.constant_expression()?;
        if !self.eat(Kind::Ellipsis) {
            return Ok(Designator::Index(first));
        }
        self.diagnostics.report(self.cursor.previous, Syntax::ArrayRange);
        Ok(Designator::Range(first, self.constant_expression()?))
    }
}
