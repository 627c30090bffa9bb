//! Lines and columns for debug information. Each place is looked for near the last, as it is seldom many lines away.

use std::path::Path;

use super::map::Stretch;
use super::search::find_near;
use super::{SourceMap, Span};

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
    /// Which expansion of a macro was last searched for.
    expansion: usize,
}

impl<'a> Locator<'a> {
    pub fn new(sources: &'a SourceMap) -> Self {
        Locator { sources, stretch: Stretch::default(), path: Path::new(""), line: 0, expansion: 0 }
    }

    /// What [`SourceMap::locate`] would say.
    #[inline]
    pub fn locate(&mut self, span: Span) -> Option<Position<'a>> {
        let offset = self.sources.file_start_near(span.start, &mut self.expansion);
        if !self.stretch.offsets.contains(&offset) {
            (self.stretch, self.path) = self.sources.stretch(offset)?;
            self.line = 0;
        }
        let (position, starts) = (offset - self.stretch.text_start, self.stretch.line_starts);
        self.line = find_near(starts, self.line, position, |&start| start);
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
