//! Declarators (C11 6.7.6).
//!
//! A declarator is read from the outside in, but means what it says from the name outwards. So each `*` is recorded
//! only after all that it encloses: `*a[3]` becomes "array of 3, pointer to".

use smallvec::SmallVec;

use crate::ast::{ArraySize, AttributeTarget, Attributes, Declarator, Derivation, DerivationKind, Qualifiers};
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed};
use crate::source::Span;
use crate::target::Standard;

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::parser) enum Naming {
    Required,
    /// In a parameter.
    Optional,
    /// In a type name.
    Forbidden,
}

/// What has been read of a declarator.
struct Parts<'a> {
    declarator: &'a mut Declarator<'a>,
    derivations: SmallVec<[Derivation<'a>; 4]>,
}

fn opens_suffix(kind: Kind) -> bool {
    matches!(kind, Kind::LeftParen | Kind::LeftBracket)
}

impl<'a> Grammar<'_, 'a> {
    /// A declarator, which is marked invalid if it is malformed.
    pub(in crate::parser) fn declarator(&mut self, naming: Naming) -> &'a mut Declarator<'a> {
        // Most declarators are a name or nothing at all, perhaps after `*` or `*restrict`.
        let (start, is_pointer) = (self.token().span, self.at(Kind::Star));
        let is_restrict = is_pointer && self.peek(1).kind == Kind::Restrict;
        let before = usize::from(is_pointer) + usize::from(is_restrict);
        let has_name = match self.peek(before).kind {
            Kind::Identifier if naming != Naming::Forbidden && !opens_suffix(self.peek(before + 1).kind) => true,
            Kind::RightParen | Kind::Comma if naming != Naming::Required => false,
            _ => return self.derived_declarator(naming),
        };
        let declarator = self.empty_declarator();
        if is_pointer {
            self.bump_many(before);
            let qualifiers = if is_restrict { Qualifiers::RESTRICT } else { Qualifiers::empty() };
            let pointer = Derivation { kind: DerivationKind::Pointer { qualifiers, attributes: &[] }, span: start };
            (declarator.derivations, declarator.span) = (self.alloc([pointer]), self.since(start));
        }
        if has_name {
            (declarator.name, declarator.span) = (Some(self.name()), self.since(start));
        }
        declarator
    }

    /// One that has no tokens, and stands before the current one.
    #[inline(always)]
    pub(super) fn empty_declarator(&self) -> &'a mut Declarator<'a> {
        let start = self.token().span.start;
        self.arena.alloc(Declarator { span: Span { start, end: start }, ..Declarator::default() })
    }

    #[inline(never)]
    fn derived_declarator(&mut self, naming: Naming) -> &'a mut Declarator<'a> {
        let (start, before) = (self.token().span, self.cursor.previous);
        let mut parts = Parts { declarator: self.empty_declarator(), derivations: SmallVec::new() };
        self.gnu_attributes_of(parts.declarator);
        parts.declarator.is_invalid = self.pointers_and_direct_declarator(&mut parts, naming).is_err();
        if self.cursor.previous != before {
            parts.declarator.span = self.since(start);
        }
        parts.declarator.derivations = self.list(&parts.derivations);
        parts.declarator
    }

    /// `pointer? direct-declarator`
    fn pointers_and_direct_declarator(&mut self, parts: &mut Parts<'a>, naming: Naming) -> Parsed<()> {
        self.nested(|p| {
            if !p.at(Kind::Star) {
                return p.direct_declarator(parts, naming);
            }
            let span = p.bump().span;
            let standard = p.standard_attributes(AttributeTarget::DerivedType);
            let (qualifiers, gnu) = p.type_qualifier_list();
            let attributes = p.joined(standard, gnu);
            parts.declarator.has_pointer_attributes |= !attributes.is_empty();
            let pointee = p.pointers_and_direct_declarator(parts, naming);
            parts.derivations.push(Derivation { kind: DerivationKind::Pointer { qualifiers, attributes }, span });
            pointee
        })
    }

    #[inline]
    fn type_qualifier_list(&mut self) -> (Qualifiers, Attributes<'a>) {
        let (mut qualifiers, mut attributes): (_, Attributes) = (Qualifiers::empty(), &[]);
        while !self.at(Kind::Identifier) {
            if self.at_attribute() {
                let more = self.attributes();
                self.refuse_standard_attributes(more);
                attributes = self.joined(attributes, more);
            } else if !self.qualifier(&mut qualifiers) {
                break;
            }
        }
        (qualifiers, attributes)
    }

    #[inline]
    fn direct_declarator(&mut self, parts: &mut Parts<'a>, naming: Naming) -> Parsed<()> {
        match self.kind() {
            Kind::Identifier if naming != Naming::Forbidden => {
                parts.declarator.name = Some(self.name());
                self.standard_attributes_of(parts, AttributeTarget::Entity);
            }
            Kind::LeftParen => self.parenthesis_in_declarator(parts, naming)?,
            _ if naming == Naming::Required => return Err(self.expected("identifier or '('")),
            _ => {}
        }
        self.declarator_suffixes(parts)
    }

    /// `( declarator )`, or, where the name may be left out, perhaps a parameter list.
    #[inline(never)]
    fn parenthesis_in_declarator(&mut self, parts: &mut Parts<'a>, naming: Naming) -> Parsed<()> {
        let opening = self.bump();
        let attributes = self.gnu_attributes();
        // 6.7.6.3p11: a typedef name here is a parameter's type, not a name in redundant parentheses.
        let starts_parameters = matches!(self.kind(), Kind::RightParen | Kind::Ellipsis)
            || self.starts_specifiers(self.token())
            || self.at_standard_attribute();
        if naming != Naming::Required && starts_parameters {
            let (kind, outcome) = self.parameter_list(opening, attributes);
            parts.derivations.push(Derivation { kind, span: self.since(opening.span) });
            self.standard_attributes_of(parts, AttributeTarget::DerivedType);
            return outcome;
        }
        parts.declarator.attributes = self.joined(parts.declarator.attributes, attributes);
        let inner = self.pointers_and_direct_declarator(parts, naming);
        self.gnu_attributes_of(parts.declarator);
        self.close(opening, inner)
    }

    #[inline(always)]
    fn standard_attributes_of(&mut self, parts: &mut Parts<'a>, target: AttributeTarget) {
        let attributes = self.standard_attributes(target);
        parts.declarator.attributes = self.joined(parts.declarator.attributes, attributes);
    }

    /// Any number of `[ ... ]` and `( ... )`.
    #[inline]
    fn declarator_suffixes(&mut self, parts: &mut Parts<'a>) -> Parsed<()> {
        while opens_suffix(self.kind()) {
            if self.at_standard_attribute() {
                self.gnu_attributes_of(parts.declarator);
                continue;
            }
            self.deepen()?;
            let opening = self.token();
            let (kind, outcome) = if self.eat(Kind::LeftParen) {
                self.parameter_list(opening, &[])
            } else {
                (self.bracketed(Self::array_bound)?, Ok(()))
            };
            parts.derivations.push(Derivation { kind, span: self.since(opening.span) });
            outcome?;
            self.standard_attributes_of(parts, AttributeTarget::DerivedType);
        }
        Ok(())
    }

    /// C11 6.7.6.2: what stands between the brackets.
    fn array_bound(&mut self) -> Parsed<DerivationKind<'a>> {
        let start = self.token().span;
        let is_static = self.eat(Kind::Static);
        let (qualifiers, _) = self.type_qualifier_list();
        let is_static = is_static || self.eat(Kind::Static);
        if is_static || !qualifiers.is_empty() {
            self.introduced_in(Standard::C99, start, "'static' or a qualifier in an array's size");
        }
        let size = match self.kind() {
            Kind::RightBracket if !is_static => ArraySize::Unspecified,
            Kind::Star if !is_static && self.peek(1).kind == Kind::RightBracket => {
                self.bump();
                ArraySize::Star
            }
            _ => ArraySize::Expr(self.assignment_expression()?),
        };
        Ok(DerivationKind::Array { size, qualifiers, is_static })
    }
}
