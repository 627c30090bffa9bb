//! GNU `__attribute__((...))` and C23 `[[...]]`.

use super::{Expr, Name};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// As written: `__packed__` keeps its underscores. A keyword such as `const` is a name here.
    pub name: Name,
    pub syntax: AttributeSyntax,
    /// A bare word, like `printf` in `format(printf, 1, 2)`, is an `ExprKind::Identifier` that may name nothing.
    /// Arguments that are not expressions at all give one `ExprKind::Error`, with no diagnostic.
    pub arguments: &'a [&'a Expr<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum AttributeSyntax {
    Gnu,
    /// `[[name]]` or `[[vendor::name]]`.
    Standard {
        vendor: Option<Name>,
    },
}

pub type Attributes<'a> = &'a [Attribute<'a>];
