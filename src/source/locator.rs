//! Lines and columns for debug information. Each place is looked for near the last, as it is seldom many lines away.

use std::path::Path;

use super::map::Stretch;
use super::{SourceMap, Span};

/// How many lines around the last one are tried before all are searched.
const LINES_BEFORE: usize = 3;
const NEARBY_LINES: usize = 16;

/// As in a [`Location`](super::Location).
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub path: &'a Path,
    pub line: u32,
    pub column: u32,
}

pub struct Locator<'a> {
    sources: &'a SourceMap,
    /// Where the last span was: its stretch, that one's file, and the place of its line in `line_starts`.
    stretch: Stretch<'a>,
    path: &'a Path,
    line: usize,
}

impl<'a> Locator<'a> {
    pub fn new(sources: &'a SourceMap) -> Self {
        Locator { sources, stretch: Stretch::default(), path: Path::new(""), line: 0 }
    }

    /// What [`SourceMap::locate`] would say.
    #[inline]
    pub fn locate(&mut self, span: Span) -> Option<Position<'a>> {
        let offset = self.sources.file_start(span.start);
        if !self.stretch.offsets.contains(&offset) {
            (self.stretch, self.path) = self.sources.stretch(offset)?;
            self.line = 0;
        }
        let (position, starts) = (offset - self.stretch.text_start, self.stretch.line_starts);
        let first = self.line.saturating_sub(LINES_BEFORE);
        let nearby = starts[first..].first_chunk::<NEARBY_LINES>();
        self.line = match nearby.map_or(0, |nearby| nearby.iter().filter(|&&start| start <= position).count()) {
            passed @ 1..NEARBY_LINES => first + passed - 1,
            _ => starts.partition_point(|&start| start <= position) - 1,
        };
        let line = (self.line as u32 + 1).wrapping_add(self.stretch.line_shift);
        Some(Position { path: self.path, line, column: position - starts[self.line] + 1 })
    }
}

impl Position<'_> {
    /// Whether it is in the file `path`. Nearly always that is the very same path, if it is.
    #[inline]
    pub fn is_in(&self, path: &Path) -> bool {
        std::ptr::eq(self.path, path) || self.path.as_os_str() == path.as_os_str()
    }
}
