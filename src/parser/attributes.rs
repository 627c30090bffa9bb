//! Attributes: GNU `__attribute__((...))` and C23 `[[...]]`.

use smallvec::SmallVec;

use super::{Grammar, Parsed};
use crate::ast::{Attribute, AttributeSyntax, AttributeTarget, Attributes, Declarator, Expr, ExprKind, Name};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::target::Standard;

type AttributeList<'a> = SmallVec<[Attribute<'a>; 4]>;

/// The syntax that attributes may have at some place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Allowed {
    Gnu,
    Standard(AttributeTarget),
    Either,
}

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

    /// Any number of attribute specifiers, of either syntax, before what they speak of.
    #[inline(always)]
    pub(super) fn attributes(&mut self) -> Attributes<'a> {
        if self.at_attribute() { self.attribute_specifiers(Allowed::Either) } else { &[] }
    }

    #[inline(always)]
    pub(super) fn gnu_attributes(&mut self) -> Attributes<'a> {
        if self.at(Kind::Attribute) { self.attribute_specifiers(Allowed::Gnu) } else { &[] }
    }

    #[inline(always)]
    pub(super) fn standard_attributes(&mut self, target: AttributeTarget) -> Attributes<'a> {
        if self.at_standard_attribute() { self.attribute_specifiers(Allowed::Standard(target)) } else { &[] }
    }

    /// Reads the attributes at a place in or after `declarator` where C23 allows none, and gives it the GNU ones.
    #[inline(always)]
    pub(super) fn gnu_attributes_of(&mut self, declarator: &mut Declarator<'a>) {
        if self.at_attribute() {
            let attributes = self.attributes();
            self.refuse_standard_attributes(attributes);
            declarator.attributes = self.joined(declarator.attributes, attributes);
        }
    }

    /// Reports the first of `attributes` that is written in `[[...]]`.
    pub(super) fn refuse_standard_attributes(&mut self, attributes: Attributes) {
        if let Some(attribute) = attributes.iter().find(|attribute| attribute.is_standard()) {
            self.diagnostics.report(attribute.span, Syntax::MisplacedAttributeList);
        }
    }

    /// A malformed one is reported and left out.
    #[inline(never)]
    fn attribute_specifiers(&mut self, allowed: Allowed) -> Attributes<'a> {
        let mut list = AttributeList::new();
        loop {
            // Each bracket recovers for itself, so the attributes that were read can be kept.
            if !matches!(allowed, Allowed::Standard(_)) && self.eat(Kind::Attribute) {
                let place = "after '__attribute__'";
                _ = self.parenthesized(place, |p| p.parenthesized(place, |p| p.attribute_list(&mut list, false)));
            } else if allowed != Allowed::Gnu && self.at_standard_attribute() {
                self.introduced_in(Standard::C23, self.token().span, "an attribute in '[[]]'");
                _ = self.bracketed(|p| p.bracketed(|p| p.attribute_list(&mut list, true)));
            } else {
                break;
            }
        }
        if let Allowed::Standard(target) = allowed {
            list.iter_mut().for_each(|attribute| attribute.target = target);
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
        self.kind().is_name()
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
            // A standard attribute has arguments if it has parentheses.
            let is_empty =
                self.peek(1).kind == Kind::RightParen && !matches!(syntax, AttributeSyntax::Standard { vendor: None });
            self.bracketed(|p| if is_empty { Ok(&[][..]) } else { p.comma_separated(Self::argument) })?
        } else {
            self.skip_brackets();
            self.list(&[self.error_expr(name.span)])
        };
        Ok(Attribute { name, syntax, target: AttributeTarget::Entity, arguments, span: self.since(first.span) })
    }

    /// C23 6.7.13.2p1: the arguments of an unknown attribute are any balanced tokens.
    fn takes_expressions(&self, name: Name, syntax: AttributeSyntax) -> bool {
        let is_one_of = |name: Name, words: &[&str]| {
            let bare = Attribute::bare(self.source.spellings().bytes(name.symbol));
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
