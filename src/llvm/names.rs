//! Gives each parameter, block and value of a function its final name.
//!
//! LLVM keeps one counter per function and appends its next value to a name that is taken: `%add`, `%add1`, `%conv2`.
//! Naming things in the order in which they were made gives the numbers that clang's output has.
//! Whatever has no name is then numbered from zero in the order of the text.

use super::printer::{Print, Printer, is_plain, push_decimal, push_identifier};
use crate::ir::{BlockId, Body, Hint, InstId, Name, Ty};
use crate::source::{Spellings, Symbol};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Names no longer than this are copied as one fixed-size piece, which needs no call.
const SHORT: usize = 32;

/// A name in [`Names::text`]. An empty one is yet to be numbered.
#[derive(Clone, Copy, Default)]
pub struct Local {
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Names {
    text: Vec<u8>,
    pub parameters: Vec<Local>,
    pub blocks: Vec<Local>,
    pub insts: Vec<Local>,
    taken: HashTable<Local>,
    /// By hint: whether that hint alone is known to be taken, which saves looking it up.
    taken_hints: Vec<bool>,
    last_suffix: u32,
    placed: Vec<BlockId>,
}

impl Local {
    fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}

impl Names {
    pub fn assign(&mut self, body: &Body, spellings: &Spellings, discard: bool) {
        self.text.clear();
        let counts = [body.parameters.len(), body.blocks.len(), body.insts.len()];
        for (names, count) in [&mut self.parameters, &mut self.blocks, &mut self.insts].into_iter().zip(counts) {
            names.clear();
            names.resize(count, Local::default());
        }
        if !discard {
            self.name_in_order_of_creation(body, spellings);
        }
        self.number_the_rest(body);
        self.text.extend_from_slice(&[0; SHORT]);
    }

    fn name_in_order_of_creation(&mut self, body: &Body, spellings: &Spellings) {
        // Clearing takes time in proportion to the capacity, so one huge function must not leave its table behind.
        self.taken.clear();
        self.taken.shrink_to(2 * body.insts.len() + 1024, |_| 0);
        self.taken_hints.clear();
        self.last_suffix = 0;
        for (index, &(_, name)) in body.parameters.iter().enumerate() {
            self.parameters[index] = self.unique(name, spellings);
        }
        let mut placed = std::mem::take(&mut self.placed);
        placed.clone_from(&body.layout);
        placed.sort_by_key(|&block| body[block].placed_at);
        let mut blocks = placed.iter().peekable();
        for (index, origin) in body.origins.iter().enumerate() {
            while let Some(&block) = blocks.next_if(|&&block| body[block].placed_at as usize <= index) {
                self.blocks[block.index()] = self.unique(body[block].name, spellings);
            }
            if origin.name != Name::NONE && body.insts[index].ty != Ty::VOID {
                self.insts[index] = self.unique(origin.name, spellings);
            }
        }
        for &block in blocks {
            self.blocks[block.index()] = self.unique(body[block].name, spellings);
        }
        self.placed = placed;
    }

    fn unique(&mut self, name: Name, spellings: &Spellings) -> Local {
        let start = self.text.len();
        if name.symbol != Symbol::EMPTY {
            self.text.extend_from_slice(spellings.bytes(name.symbol));
        }
        self.text.extend_from_slice(name.hint.keyword().as_bytes());
        if name.number > 0 {
            push_decimal(&mut self.text, name.number - 1);
        }
        let stem_end = self.text.len();
        if stem_end == start {
            return Local::default();
        }
        let is_bare_hint = name.symbol == Symbol::EMPTY && name.number == 0;
        let mut known_taken = is_bare_hint && self.mark_hint(name.hint);
        while std::mem::take(&mut known_taken) || !self.take(start) {
            self.last_suffix += 1;
            self.text.truncate(stem_end);
            push_decimal(&mut self.text, self.last_suffix);
        }
        if is_bare_hint || is_plain(&self.text[start..]) {
            return self.since(start);
        }
        let (unquoted, start) = (self.text[start..].to_vec(), self.text.len());
        push_identifier(&mut self.text, &unquoted);
        self.since(start)
    }

    /// Notes that `hint` is taken, and says whether it already was.
    fn mark_hint(&mut self, hint: Hint) -> bool {
        if self.taken_hints.len() <= hint as usize {
            self.taken_hints.resize(hint as usize + 1, false);
        }
        std::mem::replace(&mut self.taken_hints[hint as usize], true)
    }

    /// Claims the name at the end of the text, if it is free.
    fn take(&mut self, start: usize) -> bool {
        let (name, text) = (self.since(start), &self.text);
        let hash = |name: &Local| FxBuildHasher.hash_one(name.of(text));
        match self.taken.entry(hash(&name), |other| other.of(text) == name.of(text), hash) {
            hashbrown::hash_table::Entry::Occupied(_) => false,
            hashbrown::hash_table::Entry::Vacant(free) => {
                free.insert(name);
                true
            }
        }
    }

    fn since(&self, start: usize) -> Local {
        Local { start: start as u32, end: self.text.len() as u32 }
    }

    fn number_the_rest(&mut self, body: &Body) {
        let (text, mut next) = (&mut self.text, 0u32);
        let mut number = |name: &mut Local| {
            if name.start == name.end {
                name.start = text.len() as u32;
                push_decimal(text, next);
                name.end = text.len() as u32;
                next += 1;
            }
        };
        self.parameters.iter_mut().for_each(&mut number);
        for &block in &body.layout {
            number(&mut self.blocks[block.index()]);
            for &inst in body.insts_of(block) {
                if body[inst].ty != Ty::VOID {
                    number(&mut self.insts[inst.index()]);
                }
            }
        }
    }

    pub fn text(&self, name: Local) -> &[u8] {
        name.of(&self.text)
    }
}

impl Print for Local {
    #[inline]
    fn print(self, printer: &mut Printer) {
        let (start, length) = (self.start as usize, (self.end - self.start) as usize);
        if length <= SHORT {
            let end = printer.out.len() + length;
            printer.out.extend_from_slice(&printer.names.text[start..start + SHORT]);
            printer.out.truncate(end);
        } else {
            printer.out.extend_from_slice(self.of(&printer.names.text));
        }
    }
}

impl Print for InstId {
    #[inline]
    fn print(self, printer: &mut Printer) {
        put!(printer, "%", printer.names.insts[self.index()]);
    }
}

impl Print for BlockId {
    #[inline]
    fn print(self, printer: &mut Printer) {
        put!(printer, "%", printer.names.blocks[self.index()]);
    }
}
