//! GNU `__attribute__((...))` and C23 `[[...]]`.

use super::{Expr, Name};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// As written: `__packed__` keeps its underscores. A keyword such as `const` is a name here.
    pub name: Name,
    pub syntax: AttributeSyntax,
    pub target: AttributeTarget,
    /// A bare word, like `printf` in `format(printf, 1, 2)`, is an `ExprKind::Identifier` that may name nothing.
    /// Arguments that are not expressions at all give one `ExprKind::Error`, with no diagnostic.
    pub arguments: &'a [&'a Expr<'a>],
    pub span: Span,
}

impl Attribute<'_> {
    /// `__name__` means `name`.
    pub fn bare(name: &[u8]) -> &[u8] {
        name.strip_prefix(b"__").and_then(|name| name.strip_suffix(b"__")).unwrap_or(name)
    }

    pub fn is_standard(&self) -> bool {
        matches!(self.syntax, AttributeSyntax::Standard { .. })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum AttributeSyntax {
    Gnu,
    /// `[[name]]` or `[[vendor::name]]`.
    Standard {
        vendor: Option<Name>,
    },
}

/// What an attribute appertains to, which for `[[...]]` its place decides (C23 6.7p12, 6.7.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeTarget {
    /// What is declared, or the statement. So it is for every GNU attribute.
    Entity,
    /// The type that the specifiers before it name.
    SpecifiedType,
    /// The pointer, array or function type that it follows.
    DerivedType,
}

pub type Attributes<'a> = &'a [Attribute<'a>];
