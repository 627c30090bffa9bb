//! The parentheses of a function declarator (C11 6.7.6.3).

use smallvec::SmallVec;

use super::{Context, Naming};
use crate::ast::{Attributes, DerivationKind, Parameter};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed, Reported};
use crate::target::Standard;

impl<'a> Grammar<'_, 'a> {
    /// What follows `opening`; the `attributes` of the first parameter have been read. Even after an error it gives
    /// the parameters that it found, so that a function's body can still be checked.
    pub(super) fn parameter_list(
        &mut self,
        opening: Token,
        attributes: Attributes<'a>,
    ) -> (DerivationKind<'a>, Parsed<()>) {
        let (kind, outcome) = if self.at(Kind::RightParen) {
            (DerivationKind::OldStyle(&[]), Ok(()))
        } else if self.at_identifier_list() {
            let names = self.comma_separated(|p| {
                if p.starts_type_name(p.token()) { Err(p.expected("identifier")) } else { p.identifier() }
            });
            (DerivationKind::OldStyle(names.unwrap_or_default()), names.map(drop))
        } else {
            // 6.2.1p4: function prototype scope.
            self.in_scope(|p| p.parameter_type_list(attributes))
        };
        (kind, self.close(opening, outcome))
    }

    /// Whether the list is of names without types, which C23 no longer has.
    fn at_identifier_list(&mut self) -> bool {
        self.at(Kind::Identifier)
            && !self.names.is_typedef(self.token().symbol)
            && self.dialect.standard < Standard::C23
            && matches!(self.peek(1).kind, Kind::Comma | Kind::RightParen)
    }

    /// `parameter-list` or `parameter-list , ...`
    fn parameter_type_list(&mut self, mut attributes: Attributes<'a>) -> (DerivationKind<'a>, Parsed<()>) {
        let mut parameters = SmallVec::<[Parameter; 6]>::new();
        let mut outcome = Ok(());
        while !self.at(Kind::Ellipsis) {
            match self.parameter_declaration(std::mem::take(&mut attributes)) {
                Ok(parameter) => parameters.push(parameter),
                Err(Reported) => outcome = Err(Reported),
            }
            if !self.parameter_separator() {
                return (DerivationKind::Prototype { parameters: self.list(&parameters), is_variadic: false }, outcome);
            }
        }
        let ellipsis = self.bump().span;
        if parameters.is_empty() && outcome.is_ok() && self.dialect.standard < Standard::C23 {
            self.diagnostics.report(ellipsis, Syntax::LoneEllipsis);
        }
        (DerivationKind::Prototype { parameters: self.list(&parameters), is_variadic: true }, outcome)
    }

    /// Reads the comma after a parameter, or supplies it. Returns whether the list goes on.
    #[inline(always)]
    fn parameter_separator(&mut self) -> bool {
        match self.kind() {
            Kind::Comma => _ = self.bump(),
            Kind::RightParen => return false,
            kind if kind == Kind::Ellipsis || (self.starts_specifiers(self.token()) && !self.at_start_of_line()) => {
                self.missing(Kind::Comma, "between parameters");
            }
            _ => return false,
        }
        true
    }

    /// `declaration-specifiers declarator` or `declaration-specifiers abstract-declarator?`
    #[inline(always)]
    fn parameter_declaration(&mut self, attributes: Attributes<'a>) -> Parsed<Parameter<'a>> {
        let start = self.token().span;
        if !matches!(self.kind(), Kind::Identifier | Kind::Star)
            && !self.starts_specifiers(self.token())
            && !self.at_attribute()
        {
            let reported = self.expected("parameter declarator");
            self.skip_until(&[Kind::Comma, Kind::RightParen]);
            return Err(reported);
        }
        let specifiers = self.specifiers(Context::Parameter, attributes);
        let declarator = self.declarator(Naming::Optional);
        self.gnu_attributes_of(declarator);
        if declarator.is_invalid {
            self.skip_until(&[Kind::Comma, Kind::RightParen]);
        }
        if let Some(name) = declarator.name {
            self.names.declare(name.symbol, false);
        }
        Ok(Parameter { specifiers, declarator, span: self.since(start) })
    }
}
