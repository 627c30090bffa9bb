//! Places in the source, as offsets in one space shared by files and macro expansions.
//!
//! ```text
//! 0          1 << 30                          1 << 31
//! | files    | files, as arguments of macros  | replacement lists, a range per expansion |
//! ```
//!
//! The middle part mirrors the first, so a token remembers that it passed through a macro at no cost in memory.

/// Added to a file offset when its token is substituted for a macro's parameter.
pub const FIRST_ARGUMENT_OFFSET: u32 = 1 << 30;

/// Offsets from here up belong to macro expansions.
pub const FIRST_MACRO_OFFSET: u32 = 1 << 31;

/// A half-open range of offsets. Its two ends may lie in different files or expansions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// No place: offset 0 belongs to no file.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The empty span just after this one, where something missing would go.
    pub fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    /// Whether the first token came out of a macro, from its replacement list or as an argument.
    pub fn is_from_macro(self) -> bool {
        self.start >= FIRST_ARGUMENT_OFFSET
    }

    /// Whether the first token was written in a macro's replacement list.
    pub fn is_from_macro_body(self) -> bool {
        self.start >= FIRST_MACRO_OFFSET
    }

    /// The span of one token, marked as having been a macro's argument.
    pub fn as_argument(self) -> Span {
        if self.is_from_macro() { self } else { self.shifted(FIRST_ARGUMENT_OFFSET) }
    }

    /// Moves both ends, modulo 2<sup>32</sup>.
    pub fn shifted(self, distance: u32) -> Span {
        Span { start: self.start.wrapping_add(distance), end: self.end.wrapping_add(distance) }
    }
}
