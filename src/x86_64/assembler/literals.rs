//! The read-only data that belongs to one function: constants that no instruction can hold, and jump tables.

use crate::x86_64::machine::Label;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Literals {
    /// To be placed at a multiple of 16. Jump tables are zeros here.
    pub bytes: Vec<u8>,
    /// Each item's bytes, and its labels if it is a jump table.
    pub items: Vec<(Range<usize>, Vec<Label>)>,
    offsets: FxHashMap<Box<[u8]>, u32>,
}

impl Literals {
    pub fn clear(&mut self) {
        if !self.items.is_empty() {
            *self = Literals::default();
        }
    }

    pub fn constant(&mut self, bytes: &[u8]) -> u32 {
        if let Some(&offset) = self.offsets.get(bytes) {
            return offset;
        }
        let start = self.reserve(bytes.len(), bytes.len().next_power_of_two().min(16), Vec::new());
        self.bytes[start..].copy_from_slice(bytes);
        self.offsets.insert(bytes.into(), start as u32);
        start as u32
    }

    pub fn table(&mut self, targets: Vec<Label>) -> u32 {
        self.reserve(4 * targets.len(), 4, targets) as u32
    }

    fn reserve(&mut self, size: usize, align: usize, targets: Vec<Label>) -> usize {
        let start = self.bytes.len().next_multiple_of(align);
        self.bytes.resize(start + size, 0);
        self.items.push((start..start + size, targets));
        start
    }
}
