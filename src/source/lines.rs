//! Line numbers for places that are visited roughly in order, without a table of every line.

use std::sync::Arc;

use super::Text;

#[derive(Clone, Debug)]
pub struct LineCounter {
    text: Arc<Text>,
    /// The offset of the text's first byte.
    base: u32,
    position: usize,
    /// The number of the line that holds `position`.
    line: u32,
}

impl LineCounter {
    pub fn new(text: Arc<Text>, base: u32) -> Self {
        LineCounter { text, base, position: 0, line: 1 }
    }

    /// Moves to a file offset and gives its physical line. The cost is the distance moved.
    #[inline]
    pub fn line_at(&mut self, offset: u32) -> u32 {
        let position = (offset.saturating_sub(self.base) as usize).min(self.text.len());
        if position >= self.position {
            self.line += self.text.count_line_breaks(self.position..position);
        } else {
            self.line -= self.text.count_line_breaks(position..self.position);
        }
        self.position = position;
        self.line
    }

    /// How many bytes of its line come before the place last moved to.
    #[inline]
    pub fn indentation(&self) -> usize {
        let before = &self.text[..self.position];
        memchr::memrchr2(b'\n', b'\r', before).map_or(before.len(), |line_break| before.len() - line_break - 1)
    }
}
