//! The names that are asked for, before a number is added. Each is spelled once and kept from function to function.

use super::Local;
use crate::ir::{Digest, HashIndex, Hint, Name};
use crate::llvm::text::is_plain;
use crate::source::{Spellings, Symbol};
use rustc_hash::FxHashMap;
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StemId(u32);

impl StemId {
    /// Spelled as nothing.
    pub const NONE: StemId = StemId(0);
}

#[derive(Clone, Copy)]
pub struct Stem {
    /// Long if the spelling is, or needs quotes, but with no position.
    pub text: Local,
    pub needs_quotes: bool,
    /// It ends in digits, or another stem is this one and digits. Only then can it and a number spell another name.
    pub is_ambiguous: bool,
    /// The latest function in which it is taken with no number, counted from one.
    pub taken_in: u32,
}

pub struct Stems {
    all: Vec<Stem>,
    spellings: Spellings,
    by_spelling: HashIndex<StemId>,
    /// By hint, and after those by symbol, for the names that are only the one or the other. Most are.
    by_simple_name: Vec<StemId>,
    by_compound_name: FxHashMap<Name, StemId>,
}

const HINTS: usize = 1 << (8 * size_of::<Hint>());

impl Default for Stems {
    fn default() -> Self {
        let (all, spellings, by_spelling, by_simple_name, by_compound_name) = Default::default();
        let mut stems = Stems { all, spellings, by_spelling, by_simple_name, by_compound_name };
        stems.add(b"");
        stems
    }
}

/// The position in `Stems::by_simple_name` of a name that has one.
#[inline(always)]
fn simple_key(name: Name) -> Option<usize> {
    let has_symbol = name.symbol != Symbol::EMPTY;
    let key = select_unpredictable(has_symbol, HINTS + name.symbol.index(), name.hint as usize);
    (name.number | select_unpredictable(has_symbol, name.hint as u16, 0) == 0).then_some(key)
}

impl Stems {
    /// The stem of a simple name that has been seen before.
    #[inline(always)]
    pub fn known(&self, name: Name) -> Option<StemId> {
        self.by_simple_name.get(simple_key(name)?).copied().filter(|&stem| stem != StemId::NONE)
    }

    /// The stem of any name that is not derived.
    pub fn of(&mut self, name: Name, symbols: &Spellings) -> StemId {
        let Some(key) = simple_key(name) else { return self.of_compound(name, symbols) };
        if self.by_simple_name.len() <= key {
            self.by_simple_name.resize(key + 1, StemId::NONE);
        }
        let spelling = if key < HINTS { name.hint.keyword().as_bytes() } else { symbols.bytes(name.symbol) };
        self.by_simple_name[key] = self.intern(spelling);
        self.by_simple_name[key]
    }

    fn of_compound(&mut self, name: Name, symbols: &Spellings) -> StemId {
        if let Some(&known) = self.by_compound_name.get(&name) {
            return known;
        }
        let mut digits = itoa::Buffer::new();
        let number = name.number.checked_sub(1).map_or("", |number| digits.format(number));
        let stem =
            self.intern(&[symbols.bytes(name.symbol), name.hint.keyword().as_bytes(), number.as_bytes()].concat());
        self.by_compound_name.insert(name, stem);
        stem
    }

    pub fn spelling(&self, stem: StemId) -> &[u8] {
        self.spellings.bytes(Symbol(stem.0))
    }

    pub fn find(&self, spelling: &[u8]) -> Option<StemId> {
        self.by_spelling.find(Digest::of_text(spelling), |stem| self.spelling(stem) == spelling)
    }

    pub fn intern(&mut self, spelling: &[u8]) -> StemId {
        if let Some(known) = self.find(spelling) {
            return known;
        }
        let stem = self.add(spelling);
        self.by_spelling.insert(Digest::of_text(spelling), stem);
        if let digits @ 1.. = final_digits(spelling) {
            let root = self.intern(&spelling[..spelling.len() - digits]);
            (self[root].is_ambiguous, self[stem].is_ambiguous) = (true, true);
        }
        stem
    }

    fn add(&mut self, spelling: &[u8]) -> StemId {
        let needs_quotes = !is_plain(spelling);
        let text = Local::short(spelling).filter(|_| !needs_quotes).unwrap_or(Local::long(0));
        self.all.push(Stem { text, needs_quotes, is_ambiguous: false, taken_in: 0 });
        StemId(self.spellings.push(spelling).0)
    }
}

/// How many digits a name ends in.
pub fn final_digits(spelling: &[u8]) -> usize {
    spelling.iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
}

impl Index<StemId> for Stems {
    type Output = Stem;

    fn index(&self, stem: StemId) -> &Stem {
        &self.all[stem.0 as usize]
    }
}

impl IndexMut<StemId> for Stems {
    fn index_mut(&mut self, stem: StemId) -> &mut Stem {
        &mut self.all[stem.0 as usize]
    }
}
