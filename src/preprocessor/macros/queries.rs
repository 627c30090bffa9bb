//! `__has_include`, `__has_builtin` and the other questions that a program can ask about its compiler.

use super::{Builtin, Form};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, Token};
use crate::preprocessor::Preprocessor;
use crate::target::{Standard, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Attribute,
    StandardAttribute,
    Builtin,
    Embed,
    Extension,
    Feature,
    Include,
    IncludeNext,
    Warning,
    Identifier,
    Architecture,
    /// Whether the operand is this part of the target's triple.
    TriplePart(u8),
    /// Asks about something of which we have none.
    Never,
}

/// Clang's names for features that we have, with the standard from which each is no longer an extension.
const FEATURES: &[(&str, Standard)] = &[
    ("attribute_deprecated_with_message", Standard::C89),
    ("attribute_unavailable_with_message", Standard::C89),
    ("attribute_unused_on_fields", Standard::C89),
    ("c_alignas", Standard::C11),
    ("c_alignof", Standard::C11),
    ("c_atomic", Standard::C11),
    ("c_attributes", Standard::C23),
    ("c_fixed_enum", Standard::C23),
    ("c_generic_selections", Standard::C11),
    ("c_static_assert", Standard::C11),
    ("c_thread_local", Standard::C11),
    ("enumerator_attributes", Standard::C89),
    ("nullability", Standard::C89),
    ("tls", Standard::C89),
];

/// Those that no standard has.
const EXTENSIONS: &[&str] = &["gnu_asm"];

/// C23 6.7.13: the standard attributes, with the dates that clang gives for them.
const STANDARD_ATTRIBUTES: &[(&str, u64)] = &[
    ("_Noreturn", 202202),
    ("deprecated", 201904),
    ("fallthrough", 201910),
    ("maybe_unused", 202106),
    ("nodiscard", 202003),
    ("noreturn", 202202),
];

impl Preprocessor<'_> {
    /// Whether the operand after `name (` may be a header name.
    pub(in crate::preprocessor) fn takes_header_name(&self, name: Token) -> bool {
        let form = self.lexer.definition(name.symbol).map(|id| self.macros[id].form);
        matches!(form, Some(Form::Builtin(Builtin::Query(Query::Include | Query::IncludeNext | Query::Embed))))
    }

    pub(super) fn query(&mut self, name: Token, query: Query) -> Option<u64> {
        let mut operands = self.operator_operands(name)?;
        if matches!(query, Query::Include | Query::IncludeNext | Query::Embed) && !self.expander.in_condition {
            return self.fail(name.span, Lexical::QueryOutsideDirective { name: self.name(name.symbol) });
        }
        match query {
            Query::Include | Query::IncludeNext => {
                self.has_include(operands, query == Query::IncludeNext).map(u64::from)
            }
            Query::Embed => self.has_embed(operands),
            Query::Identifier => Some((operands[0].kind == Kind::Identifier).into()),
            Query::Warning => {
                let flag = self.plain_string(&operands[..operands.len() - 1]);
                let Some(flag) = flag else { return self.malformed_query(name, "a string literal") };
                Some(flag.strip_prefix("-W").is_some_and(self.options.queries.has_warning).into())
            }
            _ => {
                if matches!(query, Query::Attribute | Query::StandardAttribute) {
                    self.expand_operands(&mut operands);
                }
                match operands[..] {
                    [word, _] if word.kind.is_name() => Some(self.answer(query, word)),
                    [vendor, Token { kind: Kind::ColonColon, .. }, word, _] if query == Query::StandardAttribute => {
                        let is_known = matches!(bare(&self.text(vendor)), "gnu" | "clang" | "_Clang");
                        Some(if is_known { self.answer(Query::Attribute, word) } else { 0 })
                    }
                    _ => self.malformed_query(name, "an identifier"),
                }
            }
        }
    }

    fn malformed_query(&mut self, name: Token, operand: &'static str) -> Option<u64> {
        self.fail(name.span, Lexical::MalformedQuery { name: self.name(name.symbol), operand })
    }

    fn answer(&self, query: Query, word: Token) -> u64 {
        let (text, dialect, queries) = (self.text(word), &self.options.dialect, &self.options.queries);
        let feature = FEATURES.iter().find(|(feature, _)| *feature == bare(&text));
        u64::from(match query {
            Query::StandardAttribute => {
                return STANDARD_ATTRIBUTES.iter().find(|(name, _)| *name == bare(&text)).map_or(0, |&(_, date)| date);
            }
            Query::Attribute => (queries.has_attribute)(bare(&text)),
            Query::Builtin => self.is_front_end_builtin(word) || (queries.has_builtin)(&text, dialect),
            Query::Feature => feature.is_some_and(|&(_, since)| dialect.standard >= since),
            Query::Extension => feature.is_some() || EXTENSIONS.contains(&bare(&text)),
            Query::Architecture => Target::from_architecture(&text) == Some(dialect.target),
            Query::TriplePart(index) => dialect.target.triple().split('-').nth(index.into()) == Some(&text),
            _ => false,
        })
    }

    /// The builtins that the parser or we implement, and that the semantic pass therefore does not list.
    fn is_front_end_builtin(&self, word: Token) -> bool {
        let form = self.lexer.definition(word.symbol).map(|id| self.macros[id].form);
        (word.kind.is_keyword() && word.kind.text().starts_with("__builtin_"))
            || matches!(
                form,
                Some(Form::Builtin(
                    Builtin::PlaceFunction(_) | Builtin::Query(Query::Architecture | Query::TriplePart(_))
                ))
            )
    }
}

/// `__name__` means `name`.
fn bare(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}
