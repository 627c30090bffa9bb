//! The names that are asked for, before a number is added. Each is spelled once and kept from function to function.
//!
//! The numbers never repeat, so `add` with one cannot equal any other name, unless that ends in digits of its own:
//! a variable may be called `add2`. Only where that can happen do whole names have to be compared.

use super::{Local, PADDING};
use crate::ir::Name;
use crate::llvm::printer::{is_plain, push_decimal};
use crate::source::Spellings;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Stem {
    /// In [`Stems::text`].
    pub spelling: Local,
    /// The latest function in which it is taken, counted from one.
    pub taken_in: u32,
    /// It ends in a digit, is the start of one that does, or needs quotes.
    pub is_irregular: bool,
}

#[derive(Default)]
pub struct Stems {
    /// Each spelling is followed by at least `PADDING` bytes.
    pub text: Vec<u8>,
    pub all: Vec<Stem>,
    /// By hint, for the names that are only that. Most are.
    by_hint: Vec<Option<u32>>,
    by_name: FxHashMap<u64, u32>,
    by_spelling: FxHashMap<Box<[u8]>, u32>,
    /// Whether a stem that was regular has turned out not to be. Names made from it may then be wrong.
    pub has_changed: bool,
}

impl Stems {
    /// The position in `all` of a name that is not derived.
    #[inline(always)]
    pub fn of(&mut self, name: Name, spellings: &Spellings) -> usize {
        match self.by_hint.get(name.hint as usize) {
            Some(&Some(known)) if name == name.hint.into() => known as usize,
            _ => self.look_up(name, spellings),
        }
    }

    #[inline]
    fn look_up(&mut self, name: Name, spellings: &Spellings) -> usize {
        let key = u64::from(name.symbol.0) << 32 | u64::from(name.number) << 16 | name.hint as u64;
        match self.by_name.get(&key) {
            Some(&known) => known as usize,
            None => self.add_name(key, name, spellings),
        }
    }

    #[inline(never)]
    fn add_name(&mut self, key: u64, name: Name, spellings: &Spellings) -> usize {
        let mut spelling = [spellings.bytes(name.symbol), name.hint.keyword().as_bytes()].concat();
        name.number.checked_sub(1).into_iter().for_each(|number| push_decimal(&mut spelling, number));
        let stem = self.spelled(&spelling);
        self.by_name.insert(key, stem as u32);
        if name == name.hint.into() {
            self.by_hint.resize(self.by_hint.len().max(name.hint as usize + 1), None);
            self.by_hint[name.hint as usize] = Some(stem as u32);
        }
        stem
    }

    pub fn spelled(&mut self, spelling: &[u8]) -> usize {
        if let Some(&known) = self.by_spelling.get(spelling) {
            return known as usize;
        }
        let root = &spelling[..spelling.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)];
        if root != spelling {
            let (known, root) = (self.all.len(), self.spelled(root));
            self.has_changed |= !std::mem::replace(&mut self.all[root].is_irregular, true) && root < known;
        }
        let start = self.text.len().saturating_sub(PADDING);
        self.text.truncate(start);
        [b"%", spelling, &[0; PADDING]].into_iter().for_each(|part| self.text.extend_from_slice(part));
        let local = Local { start: start as u32, end: (self.text.len() - PADDING) as u32 };
        self.all.push(Stem { spelling: local, taken_in: 0, is_irregular: root != spelling || !is_plain(spelling) });
        self.by_spelling.insert(spelling.into(), self.all.len() as u32 - 1);
        self.all.len() - 1
    }
}
