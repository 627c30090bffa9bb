//! The typed tree: what one external declaration means, in the arena.
//!
//! It has the shape of clang's tree. Every implicit conversion is a node, nothing is folded in place, and names
//! are ids into the [`Unit`](super::Unit).

mod expression;
mod initializer;
mod statement;

pub use expression::*;
pub use initializer::*;
pub use statement::*;

use super::{GlobalId, LocalId, StringId};
use crate::source::Span;
use crate::types::Type;

/// One thing that an external declaration defines. Mere declarations only update the unit's tables.
#[derive(Clone, Copy, Debug)]
pub enum Definition<'a> {
    Function(&'a FunctionDefinition<'a>),
    /// An object, perhaps tentative. Its value is in the unit; `initializer` is the form it was written in,
    /// unless it is a long array.
    Object {
        id: GlobalId,
        initializer: Option<Initializer<'a>>,
    },
    /// A function or object that `alias` or `ifunc` defines.
    Alias(GlobalId),
    /// GNU file-scope `asm`.
    Asm(StringId),
}

/// C11 6.9.1.
#[derive(Clone, Copy, Debug)]
pub struct FunctionDefinition<'a> {
    pub id: GlobalId,
    /// Its signature lists the types that the arguments arrive in. In an old-style definition those are the
    /// promoted types, and each argument is converted to its parameter's type on entry.
    pub ty: Type,
    pub parameters: &'a [LocalId],
    /// Evaluated on entry, for variably modified parameters.
    pub sizes: &'a [VlaSize<'a>],
    /// A `StmtKind::Compound`.
    pub body: &'a Stmt<'a>,
    /// From the first specifier to the closing brace.
    pub span: Span,
}
