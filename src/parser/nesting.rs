//! The limit on the depth of a tree, which keeps every recursive stage within its stack.
//!
//! Counting the parser's own recursion is not enough: `a + a + ...` is read in a loop, yet each `+` pushes all that
//! came before it one level down.

use super::{Grammar, Parsed, Reported};
use crate::diagnostics::registry::Syntax;

/// The most levels that a syntax tree may have.
pub const MAX_DEPTH: u32 = 16_384;

#[derive(Default)]
pub(super) struct Nesting {
    /// The level of the node being parsed.
    current: u32,
    /// The lowest level that anything inside that node has reached.
    deepest: u32,
}

impl Grammar<'_, '_> {
    /// Runs `production` one level down.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, production: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let Nesting { current, deepest } = self.nesting;
        if current >= MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.nesting = Nesting { current: current + 1, deepest: current + 1 };
        let result = production(self);
        self.nesting = Nesting { current, deepest: deepest.max(self.nesting.deepest) };
        result
    }

    /// Notes that what has been parsed at this level is becoming the child of a new node.
    #[inline(always)]
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.nesting.deepest += 1;
        if self.nesting.deepest > MAX_DEPTH { Err(self.too_deep()) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&mut self) -> Reported {
        self.syntax_error(self.token().span, Syntax::TooDeep { limit: MAX_DEPTH });
        self.abandon_input();
        Reported
    }
}
