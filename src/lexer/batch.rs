//! What the preprocessor hands to the parser: runs of tokens, with the pragmas and messages among them.

use super::{Kind, Token};
use crate::diagnostics::Diagnostics;
use crate::source::Symbol;

/// A run of fully preprocessed tokens.
#[derive(Debug, Default)]
pub struct Batch {
    /// Never empty. The last batch ends with [`Kind::Eof`].
    pub tokens: Vec<Token>,
    /// Indexed by the symbols of this batch's [`Kind::Pragma`] tokens.
    pub pragmas: Vec<Pragma>,
    pub diagnostics: Diagnostics,
}

impl Batch {
    pub fn is_last(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.kind == Kind::Eof)
    }
}

/// A well-formed pragma that changes the meaning of the declarations or statements after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pragma {
    /// The largest alignment of members from here on, in bytes, with `push` and `pop` already worked out.
    Pack(Option<u32>),
    /// `#pragma weak name` or `#pragma weak name = target`.
    Weak { name: Symbol, target: Option<Symbol> },
    /// The visibility in force after `#pragma GCC visibility push(...)` or `pop`; `None` outside every `push`.
    Visibility(Option<PragmaVisibility>),
    /// `#pragma redefine_extname name assembler_name`.
    RedefineExtname { name: Symbol, assembler_name: Symbol },
    /// C11 7.12.2: whether `a * b + c` may be fused. `DEFAULT` is `true`.
    FpContract(bool),
    /// C11 7.6.1: whether the program may test or change the floating-point environment. `DEFAULT` is `false`.
    FenvAccess(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PragmaVisibility {
    Default,
    /// Also `internal`.
    Hidden,
    Protected,
}
