//! The syntax tree: what the parser read, before any name is resolved or any type is known.
//!
//! Nodes are `Copy` and refer to one another inside an arena that lives for one external declaration. Literals are
//! only their spellings. Where the source was malformed the tree holds an `Error` node or an `is_invalid` mark: the
//! mistake has been reported, and later stages stay silent about it.

mod attributes;
mod declarations;
pub mod dump;
mod expressions;
mod statements;

pub use attributes::*;
pub use declarations::*;
pub use expressions::*;
pub use statements::*;

use crate::source::{Span, Symbol};

/// Where the trees of one external declaration live. Every node has this alignment, so allocating one never rounds.
pub type Arena = bumpalo::Bump<8>;

/// An identifier and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// One token of a string literal, spelled with its prefix and quotes.
#[derive(Clone, Copy, Debug)]
pub struct StringPiece {
    pub spelling: Symbol,
    pub span: Span,
}

/// Adjacent string literal tokens, which are one literal (C11 6.4.5p5). Never empty.
pub type StringLiteral<'a> = &'a [StringPiece];
