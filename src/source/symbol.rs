//! Interned spellings: equal words have equal `Symbol`s, numbered densely from zero. A string literal gets a new one
//! each time that it is read.

use std::borrow::Cow;

/// The spelling of an identifier, number, character constant or string literal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The empty spelling, which stands for "no name".
    pub const EMPTY: Symbol = Symbol(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The text of each symbol. The preprocessor fills one table, and sema's thread keeps a copy up to date.
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Spellings {
    /// About what a small file and its system headers have.
    pub const USUAL_COUNT: usize = 5632;

    pub fn with_capacity(symbols: usize) -> Self {
        Spellings { bytes: Vec::with_capacity(16 * symbols), ends: Vec::with_capacity(symbols) }
    }

    #[inline]
    pub fn push(&mut self, text: &[u8]) -> Symbol {
        self.push_prefix(text, text.len())
    }

    /// Adds the first `length` bytes of `padded`. A copy of fixed size is quicker than one that has to be measured.
    #[inline(always)]
    pub fn push_prefix(&mut self, padded: &[u8], length: usize) -> Symbol {
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(padded);
        self.bytes.truncate(end);
        self.ends.push(self.bytes.len() as u32);
        Symbol(self.ends.len() as u32 - 1)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.bytes[self.start(symbol.index()) as usize..self.ends[symbol.index()] as usize]
    }

    fn start(&self, index: usize) -> u32 {
        index.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    /// The spelling for a message. Identifiers are valid UTF-8; literals need not be.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Adds the symbols of `newer` after ours.
    pub fn append(&mut self, newer: &Spellings) {
        self.append_from(newer, 0);
    }

    /// Adds the symbols of `other` after ours, except for its first `skipped`.
    pub fn append_from(&mut self, other: &Spellings, skipped: usize) {
        let start = other.start(skipped);
        let shift = (self.bytes.len() as u32).wrapping_sub(start);
        self.bytes.extend_from_slice(&other.bytes[start as usize..]);
        self.ends.extend(other.ends[skipped..].iter().map(|end| end.wrapping_add(shift)));
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}
