//! Attributes: GNU `__attribute__((...))` and C23 `[[...]]`.

use smallvec::SmallVec;

use super::{Grammar, Parsed};
use crate::ast::{Attribute, AttributeSyntax, Attributes, Declarator, Expr, ExprKind, Name};
use crate::lexer::Kind;
use crate::target::Standard;

type AttributeList<'a> = SmallVec<[Attribute<'a>; 4]>;

/// Clang's attributes whose arguments have a grammar of their own.
const WITHOUT_EXPRESSIONS: [&str; 5] =
    ["availability", "external_source_symbol", "preferred_type", "type_tag_for_datatype", "vec_type_hint"];

impl<'a> Grammar<'_, 'a> {
    #[inline(always)]
    pub(super) fn at_attribute(&mut self) -> bool {
        self.at(Kind::Attribute) || self.at_standard_attribute()
    }

    #[inline(always)]
    pub(super) fn at_standard_attribute(&mut self) -> bool {
        self.at(Kind::LeftBracket) && self.peek(1).kind == Kind::LeftBracket
    }

    /// Any number of attribute specifiers, of either syntax. A malformed one is reported and left out.
    #[inline(always)]
    pub(super) fn attributes(&mut self) -> Attributes<'a> {
        if self.at_attribute() { self.attribute_specifiers() } else { &[] }
    }

    /// Reads any attributes that follow `declarator`, and gives them to it.
    #[inline(always)]
    pub(super) fn trailing_attributes(&mut self, declarator: &mut Declarator<'a>) {
        if self.at_attribute() {
            let attributes = self.attribute_specifiers();
            declarator.attributes = self.joined(declarator.attributes, attributes);
        }
    }

    #[inline(never)]
    fn attribute_specifiers(&mut self) -> Attributes<'a> {
        let mut list = AttributeList::new();
        while self.at_attribute() {
            // Each bracket recovers for itself, so the attributes that were read can be kept.
            let _ = if self.eat(Kind::Attribute) {
                let place = "after '__attribute__'";
                self.parenthesized(place, |p| p.parenthesized(place, |p| p.attribute_list(&mut list, false)))
            } else {
                self.introduced_in(Standard::C23, self.token().span, "an attribute in '[[]]'");
                self.bracketed(|p| p.bracketed(|p| p.attribute_list(&mut list, true)))
            };
        }
        self.list(&list)
    }

    /// Attributes between commas. Any of them may be left out.
    fn attribute_list(&mut self, list: &mut AttributeList<'a>, is_standard: bool) -> Parsed<()> {
        loop {
            if self.at_word() {
                list.push(self.attribute(is_standard)?);
            }
            if !self.eat(Kind::Comma) {
                return Ok(());
            }
        }
    }

    fn at_word(&self) -> bool {
        self.at(Kind::Identifier) || self.kind().is_keyword()
    }

    #[inline(always)]
    fn attribute(&mut self, is_standard: bool) -> Parsed<Attribute<'a>> {
        let first = self.name();
        let (name, syntax) = match is_standard {
            false => (first, AttributeSyntax::Gnu),
            true if !self.eat(Kind::ColonColon) => (first, AttributeSyntax::Standard { vendor: None }),
            true if self.at_word() => (self.name(), AttributeSyntax::Standard { vendor: Some(first) }),
            true => return Err(self.expected("identifier")),
        };
        let arguments = if !self.at(Kind::LeftParen) {
            &[]
        } else if self.takes_expressions(name, syntax) {
            self.bracketed(|p| if p.at(Kind::RightParen) { Ok(&[][..]) } else { p.comma_separated(Self::argument) })?
        } else {
            self.skip_brackets();
            self.list(&[self.error_expr(name.span)])
        };
        Ok(Attribute { name, syntax, arguments, span: self.since(first.span) })
    }

    /// C23 6.7.13.2p1: the arguments of an unknown attribute are any balanced tokens.
    fn takes_expressions(&self, name: Name, syntax: AttributeSyntax) -> bool {
        let is_one_of = |name: Name, words: &[&str]| {
            let spelling = self.input.spellings.bytes(name.symbol);
            let bare = spelling.strip_prefix(b"__").and_then(|rest| rest.strip_suffix(b"__")).unwrap_or(spelling);
            words.iter().any(|word| word.as_bytes() == bare)
        };
        match syntax {
            AttributeSyntax::Standard { vendor: None } => is_one_of(name, &["deprecated", "nodiscard"]),
            AttributeSyntax::Standard { vendor: Some(vendor) } if !is_one_of(vendor, &["gnu", "clang"]) => false,
            _ => !is_one_of(name, &WITHOUT_EXPRESSIONS),
        }
    }

    /// A bare word is taken as it is, even a typedef name such as the `byte` of `mode(byte)`.
    fn argument(&mut self) -> Parsed<&'a Expr<'a>> {
        if self.at(Kind::Identifier) && matches!(self.peek(1).kind, Kind::Comma | Kind::RightParen) {
            let word = self.name();
            return Ok(self.expr(word.span, ExprKind::Identifier(word.symbol)));
        }
        self.assignment_expression()
    }
}
