//! From spans to rows of the line table. Each is looked for near the last, as it is seldom many lines away.

use super::Unit;
use crate::source::{Span, Stretch};

/// How many lines ahead are tried one by one.
const NEARBY_LINES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub file: u32,
    pub line: u32,
    pub column: u32,
    /// Whether a breakpoint on the function belongs here.
    pub prologue_end: bool,
}

pub struct Locator<'a> {
    unit: &'a Unit<'a>,
    /// Where the last span was: its stretch, the number of that file, and the place of its line in `line_starts`.
    stretch: Stretch<'a>,
    file: u32,
    line: usize,
}

impl<'a> Locator<'a> {
    pub fn new(unit: &'a Unit<'a>) -> Self {
        Locator { unit, stretch: Stretch::default(), file: 0, line: 0 }
    }

    #[inline]
    pub fn row(&mut self, span: Span) -> Option<Row> {
        let offset = self.unit.sources.file_start(span.start);
        if !self.stretch.offsets.contains(&offset) {
            let (stretch, path) = self.unit.sources.stretch(offset)?;
            (self.stretch, self.file, self.line) = (stretch, self.unit.file_number(path), 0);
        }
        let (position, starts) = (offset - self.stretch.text_start, self.stretch.line_starts);
        self.line = match starts[self.line..].iter().take(NEARBY_LINES).position(|&start| start > position) {
            Some(ahead @ 1..) => self.line + ahead - 1,
            _ => starts.partition_point(|&start| start <= position) - 1,
        };
        let line = (self.line as u32 + 1).wrapping_add(self.stretch.line_shift);
        Some(Row { file: self.file, line, column: position - starts[self.line] + 1, prologue_end: false })
    }
}
