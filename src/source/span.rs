//! Places in the source, as offsets in one space shared by files and macro expansions.

/// Offsets from here up belong to macro expansions; those below, to files.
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

    pub fn is_from_macro(self) -> bool {
        self.start >= FIRST_MACRO_OFFSET
    }
}
