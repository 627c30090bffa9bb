//! Interned spellings: equal text has equal `Symbol`s, numbered densely from zero.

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

/// The text of each symbol. The preprocessor fills one table, and the parser's thread keeps a copy up to date.
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Spellings {
    pub fn push(&mut self, text: &[u8]) -> Symbol {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len() as u32);
        Symbol(self.ends.len() as u32 - 1)
    }

    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let start = symbol.index().checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.bytes[start as usize..self.ends[symbol.index()] as usize]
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
        let shift = self.bytes.len() as u32;
        self.bytes.extend_from_slice(&newer.bytes);
        self.ends.extend(newer.ends.iter().map(|end| end + shift));
    }
}
