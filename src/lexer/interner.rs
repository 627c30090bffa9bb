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
/// one is a hash of its start, and then its last three bytes.
type Key = [u8; Chunk::SIZE];

/// Enough for the names in a few dozen system headers.
const FEWEST_SLOTS: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    key: Key,
    pub definition: Option<MacroId>,
    /// What the spelling is as a word: an identifier, a keyword or a number. Or else it is a string literal.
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
    /// Open addressing with double hashing. [`Symbol::EMPTY`] marks a free slot.
    slots: Vec<Symbol>,
    used_slots: usize,
    entries: Vec<Entry>,
    spellings: Spellings,
}

impl Interner {
    /// `source_size`, in bytes, is a hint that spares most of the growing.
    pub fn new(dialect: &Dialect, source_size: usize) -> Self {
        let expected = (source_size / 256).clamp(Spellings::USUAL_COUNT, 1 << 16);
        let mut interner = Interner {
            slots: vec![Symbol::EMPTY; (2 * expected).next_power_of_two().max(FEWEST_SLOTS)],
            used_slots: 0,
            entries: Vec::with_capacity(expected),
            spellings: Spellings::with_capacity(expected),
        };
        interner.insert_short(0, Key::default(), 0);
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
        let Some((start, end)) = text.split_last_chunk::<3>().filter(|_| text.len() >= Chunk::SIZE) else {
            return self.intern_short(Chunk::padded(text, 0), text.len()).0;
        };
        // No short spelling has a key whose last byte is set.
        let end = u32::from_le_bytes([0, end[0], end[1], end[2] | 0x80]);
        let key = (u128::from(FxBuildHasher.hash_one(start)) | u128::from(end) << 96).to_le_bytes();
        let found = self.find(key, Chunk::SIZE, |symbol| self.spellings.bytes(symbol) == text);
        found.unwrap_or_else(|slot| {
            let symbol = self.spellings.push(text);
            self.insert(slot, symbol, key, text)
        })
    }

    /// Interns the first `length` bytes of a chunk, which must be fewer than all.
    #[inline(always)]
    pub fn intern_short(&mut self, chunk: Chunk, length: usize) -> (Symbol, &Entry) {
        let key = chunk.prefix(length);
        let symbol = self.find(key, length, |_| true).unwrap_or_else(|slot| self.insert_short(slot, key, length));
        (symbol, self.entry(symbol))
    }

    /// A new symbol for a string literal. Nothing asks whether two are the same, so none is looked up.
    pub fn add_string(&mut self, text: &[u8]) -> Symbol {
        let length = text.len().min(Chunk::SIZE);
        let key = Chunk::padded(text, 0).prefix(length % Chunk::SIZE);
        self.entries.push(Entry { key, definition: None, kind: Kind::String, length: length as u8 });
        self.spellings.push(text)
    }

    /// The symbol that has this key and passes `confirm`, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, key: Key, length: usize, confirm: impl Fn(Symbol) -> bool) -> Result<Symbol, usize> {
        let mut probe = Probe::new(key, length);
        loop {
            let slot = probe.next_slot(self.slots.len());
            match self.slots[slot] {
                symbol if self.entry(symbol).key == key && confirm(symbol) => return Ok(symbol),
                Symbol::EMPTY => return Err(slot),
                _ => {}
            }
        }
    }

    #[inline(never)]
    fn insert_short(&mut self, slot: usize, key: Key, length: usize) -> Symbol {
        let symbol = self.spellings.push_prefix(&key, length);
        self.insert(slot, symbol, key, &key[..length])
    }

    #[inline]
    fn insert(&mut self, slot: usize, symbol: Symbol, key: Key, text: &[u8]) -> Symbol {
        let kind = if text.first().is_some_and(u8::is_ascii_digit) { Kind::Number } else { Kind::Identifier };
        self.entries.push(Entry { key, definition: None, kind, length: text.len().min(Chunk::SIZE) as u8 });
        self.slots[slot] = symbol;
        self.used_slots += 1;
        if 2 * self.used_slots > self.slots.len() {
            self.grow();
        }
        symbol
    }

    /// Older symbols, which are the commoner ones, get the first choice of slots.
    #[cold]
    fn grow(&mut self) {
        self.slots = vec![Symbol::EMPTY; 4 * self.slots.len()];
        for (symbol, entry) in (0..).map(Symbol).zip(&self.entries).filter(|(_, entry)| entry.kind != Kind::String) {
            let mut probe = Probe::new(entry.key, entry.length.into());
            let mut slot = probe.next_slot(self.slots.len());
            while self.slots[slot] != Symbol::EMPTY {
                slot = probe.next_slot(self.slots.len());
            }
            self.slots[slot] = symbol;
        }
    }
}

/// The slots where a key may be, in the order in which they are tried.
///
/// The last two bytes of a spelling are not hashed, but added to the hash of the rest. Generated code counts its way
/// through names and numbers by the million, and so finds most of them beside the last, in the processor's cache.
struct Probe {
    position: usize,
    step: usize,
}

impl Probe {
    #[inline(always)]
    fn new(key: Key, length: usize) -> Self {
        let [before_last, last] = [2, 1].map(|back| usize::from(key[length.wrapping_sub(back) % Chunk::SIZE]));
        let stem = u128::from_le_bytes(Chunk::new(&key).prefix(length.saturating_sub(2)));
        // One wide multiplication of the halves, folded. The constants are digits of pi.
        let product =
            u128::from(stem as u64 ^ 0x243f_6a88_85a3_08d3) * u128::from((stem >> 64) as u64 ^ 0x1319_8a2e_0370_7345);
        let hash = product as u64 ^ (product >> 64) as u64;
        // An odd step visits every slot of a table whose size is a power of two.
        Probe { position: (hash as usize).wrapping_add(64 * last + before_last), step: (hash >> 32) as usize | 1 }
    }

    #[inline(always)]
    fn next_slot(&mut self, slots: usize) -> usize {
        let slot = self.position & (slots - 1);
        self.position = slot.wrapping_add(self.step);
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::target::Target;

    #[test]
    fn spellings_that_differ_only_at_the_end_stay_apart_as_the_table_grows() {
        let mut interner = Interner::new(&Dialect::new(Target::X86_64), 0);
        let stems: [&[u8]; 3] = [b"@", b"thirteen_long", b"longer_than_a_whole_chunk"];
        let endings = || (0x101..=u16::MAX).step_by(3).map(u16::to_le_bytes).filter(|ending| ending[0] != 0);
        let texts: Vec<_> = stems.iter().flat_map(|stem| endings().map(move |end| [stem, &end[..]].concat())).collect();
        let symbols: Vec<_> = texts.iter().map(|text| interner.intern(text)).collect();
        for (text, symbol) in texts.iter().zip(symbols) {
            assert_eq!((interner.intern(text), interner.spellings().bytes(symbol)), (symbol, &text[..]));
        }
    }
}
