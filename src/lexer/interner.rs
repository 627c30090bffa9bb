//! The table of spellings. One look-up gives a word's symbol, whether it is a keyword and whether it is a macro.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use rustc_hash::FxBuildHasher;

use super::{Kind, keywords, names};
use crate::source::chunk::Chunk;
use crate::source::{Spellings, Symbol};
use crate::target::Dialect;

/// The preprocessor's number for a macro definition.
pub type MacroId = NonZeroU32;

/// A spelling shorter than a chunk is its own key, padded with zeros, so comparing keys is enough. The key of a longer
/// one holds its hash, and ends in a byte that is not zero.
type Key = [u8; Chunk::SIZE];

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    key: Key,
    pub definition: Option<MacroId>,
    /// What the spelling is as a word: an identifier, a keyword or a number.
    pub kind: Kind,
    /// At most the size of a chunk.
    length: u8,
}

impl Entry {
    /// The padded text and its length, unless it is too long for the key.
    #[inline]
    pub fn short_spelling(&self) -> Option<(Key, usize)> {
        (usize::from(self.length) < Chunk::SIZE).then_some((self.key, self.length.into()))
    }
}

#[derive(Debug)]
pub struct Interner {
    /// Open addressing with linear probing. [`Symbol::EMPTY`] marks a free slot.
    slots: Vec<Symbol>,
    entries: Vec<Entry>,
    spellings: Spellings,
}

impl Interner {
    /// `source_size`, in bytes, is a hint that spares most of the growing.
    pub fn new(dialect: &Dialect, source_size: usize) -> Self {
        let expected = (source_size / 256).clamp(4096, 1 << 16);
        let mut interner = Interner {
            slots: vec![Symbol::EMPTY; (2 * expected).next_power_of_two()],
            entries: Vec::with_capacity(expected),
            spellings: Spellings::with_capacity(expected),
        };
        interner.insert(0, Key::default(), b"");
        for name in names::ALL {
            interner.intern(name.as_bytes());
        }
        for (spelling, kind) in keywords::of(dialect) {
            let symbol = interner.intern(spelling.as_bytes());
            interner.entries[symbol.index()].kind = kind;
        }
        interner
    }

    pub fn spellings(&self) -> &Spellings {
        &self.spellings
    }

    #[inline]
    pub fn entry(&self, symbol: Symbol) -> &Entry {
        &self.entries[symbol.index()]
    }

    /// Binds a name to a macro or to none, and returns what it was bound to.
    pub fn bind(&mut self, name: Symbol, definition: Option<MacroId>) -> Option<MacroId> {
        std::mem::replace(&mut self.entries[name.index()].definition, definition)
    }

    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        if text.len() < Chunk::SIZE {
            return self.intern_short(Chunk::padded(text, 0), text.len()).0;
        }
        let key = (u128::from(FxBuildHasher.hash_one(text)) | 1 << 127).to_le_bytes();
        let found = self.probe(key, |symbol| self.spellings.bytes(symbol) == text);
        found.unwrap_or_else(|slot| self.insert(slot, key, text))
    }

    /// Interns the first `length` bytes of a chunk, which must be fewer than all.
    #[inline(always)]
    pub fn intern_short(&mut self, chunk: Chunk, length: usize) -> (Symbol, &Entry) {
        let key = chunk.prefix(length);
        let symbol = self.probe(key, |_| true).unwrap_or_else(|slot| self.insert_short(slot, key, length));
        (symbol, self.entry(symbol))
    }

    /// The symbol that has this key and passes `confirm`, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, key: Key, confirm: impl Fn(Symbol) -> bool) -> Result<Symbol, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = hash(key) & mask;
        loop {
            match self.slots[slot] {
                symbol if self.entry(symbol).key == key && confirm(symbol) => return Ok(symbol),
                Symbol::EMPTY => return Err(slot),
                _ => slot = (slot + 1) & mask,
            }
        }
    }

    #[inline(never)]
    fn insert_short(&mut self, slot: usize, key: Key, length: usize) -> Symbol {
        self.insert(slot, key, &key[..length])
    }

    #[inline]
    fn insert(&mut self, slot: usize, key: Key, text: &[u8]) -> Symbol {
        let symbol = self.spellings.push(text);
        let kind = if text.first().is_some_and(u8::is_ascii_digit) { Kind::Number } else { Kind::Identifier };
        self.entries.push(Entry { key, definition: None, kind, length: text.len().min(Chunk::SIZE) as u8 });
        self.slots[slot] = symbol;
        if 2 * self.entries.len() > self.slots.len() {
            self.grow();
        }
        symbol
    }

    /// Older symbols, which are the commoner ones, get the first choice of slots.
    #[cold]
    fn grow(&mut self) {
        let mask = 4 * self.slots.len() - 1;
        self.slots = vec![Symbol::EMPTY; mask + 1];
        for (symbol, entry) in (0..).map(Symbol).zip(&self.entries) {
            let mut slot = hash(entry.key) & mask;
            while self.slots[slot] != Symbol::EMPTY {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = symbol;
        }
    }
}

/// One wide multiplication of the key's halves, folded. The constants are digits of pi.
#[inline(always)]
fn hash(key: Key) -> usize {
    let key = u128::from_le_bytes(key);
    let product =
        u128::from(key as u64 ^ 0x243f_6a88_85a3_08d3) * u128::from((key >> 64) as u64 ^ 0x1319_8a2e_0370_7345);
    (product as u64 ^ (product >> 64) as u64) as usize
}
