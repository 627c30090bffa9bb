//! Line numbers for places that are visited roughly in order, without a table of every line.

use std::sync::Arc;

use super::Text;
use super::chunk::Chunk;

/// How many bytes are looked at together. Most lines are shorter.
pub(super) const BLOCK: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub struct LineCounter {
    text: Arc<Text>,
    /// The offset of the text's first byte.
    base: u32,
    position: usize,
    /// The number of the line that holds `position`, and where that line starts.
    line: u32,
    line_start: usize,
}

impl LineCounter {
    pub fn new(text: Arc<Text>, base: u32) -> Self {
        LineCounter { text, base, position: 0, line: 1, line_start: 0 }
    }

    /// Moves to a file offset and gives its physical line. The cost is the distance moved.
    #[inline]
    pub fn line_at(&mut self, offset: u32) -> u32 {
        let text = &**self.text;
        let position = (offset.saturating_sub(self.base) as usize).min(text.len());
        if position < self.line_start {
            self.line -= line_breaks(text, position, self.line_start).0;
            self.line_start = memchr::memrchr2(b'\n', b'\r', &text[..position]).map_or(0, |line_break| line_break + 1);
        } else {
            let (count, after_last) = line_breaks(text, self.position, position);
            (self.line, self.line_start) = (self.line + count, self.line_start.max(after_last));
        }
        self.position = position;
        self.line
    }

    /// How many bytes of its line come before the place last moved to.
    #[inline]
    pub fn indentation(&self) -> usize {
        self.position - self.line_start
    }
}

/// How many lines end between two positions, and the position after the last of them, or else 0.
#[inline]
fn line_breaks(text: &[u8], start: usize, end: usize) -> (u32, usize) {
    let passed = text.get(start..end).unwrap_or_default();
    if passed.len() > 16 * BLOCK && memchr::memchr(b'\r', passed).is_none() {
        let count = memchr::memchr_iter(b'\n', passed).count() as u32;
        return (count, memchr::memrchr(b'\n', passed).map_or(0, |last| start + last + 1));
    }
    let (mut count, mut after_last, mut at) = (0, 0, start);
    while at < end {
        let breaks = breaks_in_block(text, at) & u64::MAX >> BLOCK.saturating_sub(end - at);
        count += breaks.count_ones();
        after_last = if breaks == 0 { after_last } else { at + BLOCK - breaks.leading_zeros() as usize };
        at += BLOCK;
    }
    (count, after_last)
}

/// A bit for each byte of the block at `at` that ends a line.
#[inline(always)]
pub(super) fn breaks_in_block(text: &[u8], at: usize) -> u64 {
    let padded;
    let block: &[u8; BLOCK + 1] = match text[at..].first_chunk() {
        Some(block) => block,
        None => {
            padded = std::array::from_fn(|index| text.get(at + index).copied().unwrap_or(0));
            &padded
        }
    };
    let places = |byte| {
        (0..BLOCK)
            .step_by(Chunk::SIZE)
            .fold(0, |all, at| all | u64::from(Chunk::padded(block, at).places_of([byte])) << at)
    };
    let (feeds, returns) = (places(b'\n'), places(b'\r'));
    // A carriage return ends a line only if no line feed follows.
    let before_feeds = feeds >> 1 | u64::from(block[BLOCK] == b'\n') << (BLOCK - 1);
    feeds | returns & !before_feeds
}
