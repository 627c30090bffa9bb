//! The values of constants and string literals (C11 6.4.4, 6.4.5), from their spellings.
//!
//! `#if` and the semantic pass both come here, so the two agree. Each function reports what is wrong with a
//! spelling, and returns `None` after an error. Choosing a type is left to the caller.

mod escape;
mod number;
mod quoted;

pub use escape::universal_character;
pub use number::{FloatingLiteral, FloatingSuffix, IntegerLiteral, IntegerWidth, Number, number, short_integer};
pub use quoted::{Encoding, character, string};

use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Lexical;
use crate::source::Span;
use crate::target::Dialect;

/// A token being decoded, and where its faults go.
struct Literal<'a, 'd> {
    text: &'a [u8],
    span: Span,
    dialect: &'d Dialect,
    diagnostics: &'d mut Diagnostics,
}

impl Literal<'_, '_> {
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// Points at byte `at` of the spelling, unless the token was pasted or spliced and so stands nowhere as it is.
    fn report(&mut self, at: usize, kind: Lexical) {
        let is_verbatim = self.span.end.wrapping_sub(self.span.start) as usize == self.text.len();
        let start = if is_verbatim { self.span.start + at as u32 } else { self.span.start };
        self.diagnostics.report(Span { start, ..self.span }, kind);
    }

    fn fail<T>(&mut self, at: usize, kind: Lexical) -> Option<T> {
        self.report(at, kind);
        None
    }
}
