//! Gives each parameter, block and value of a function its final name.
//!
//! LLVM keeps one counter per function and appends its next value to a name that is taken: `%add`, `%add1`, `%conv2`.
//! Naming things in the order in which they were made gives the numbers that clang's output has.
//! Whatever has no name is then numbered from zero in the order of the text.
//!
//! The counter never repeats, so `add` with a number can equal another name only if that ends in digits of its own:
//! a variable may be called `add2`. Only there are whole names compared.

mod events;
mod local;
mod stems;

pub use local::Local;

use super::printer::{Print, Printer};
use super::text::{Text, is_plain};
use crate::ir::{BlockId, Body, InstId, Module, Name, Op, Ty, Value, ValueKind};
use events::{Events, Kind};
use local::Parts;
use smallvec::SmallVec;
use std::ops::Range;
use stems::{StemId, Stems, final_digits};

#[derive(Default)]
pub struct Names {
    pub parameters: Vec<Local>,
    pub blocks: Vec<Local>,
    pub insts: Vec<Local>,
    /// Those that a `Local` has no room for.
    long: Vec<Parts>,
    erased: Vec<Parts>,
    stems: Stems,
    /// How many functions have been begun.
    function: u32,
    /// By number, from one: the stem that it was appended to.
    owners: Vec<StemId>,
    events: Events,
}

/// What is given a name.
#[derive(Clone, Copy)]
enum Bearer {
    Parameter(usize),
    Block(BlockId),
    Inst(usize),
}

impl Names {
    pub fn assign(&mut self, body: &Body, module: &Module, discard: bool) {
        self.clear(body);
        if !discard {
            self.name_in_order_of_creation(body, module);
        }
        self.number_the_rest(body);
    }

    fn clear(&mut self, body: &Body) {
        let counts = [body.parameters.len(), body.blocks.len(), body.insts.len()];
        for (names, count) in [&mut self.parameters, &mut self.blocks, &mut self.insts].into_iter().zip(counts) {
            names.clear();
            names.resize(count, Local::UNNAMED);
        }
        self.erased.resize(body.erased_names.len(), Parts { stem: StemId::NONE, number: None });
        self.long.clear();
        self.owners.clear();
        self.function += 1;
    }

    fn name_in_order_of_creation(&mut self, body: &Body, module: &Module) {
        for (index, &(_, name)) in body.parameters.iter().enumerate() {
            self.give(Bearer::Parameter(index), name, module);
        }
        self.events.list(body);
        let mut next = 0;
        while let Some(event) = self.events.take_next() {
            self.name_insts(body, std::mem::replace(&mut next, event.before())..event.before(), module);
            match (event.kind(), event.subject()) {
                (Kind::Place, position) => {
                    self.give(Bearer::Block(body.layout[position]), body[body.layout[position]].name, module);
                }
                (Kind::Free, index) => self.free(self.erased[index]),
                (kind @ (Kind::Take | Kind::TakeAndFree), index) => {
                    let stem = self.stem(body.erased_names[index].name, module);
                    self.erased[index] = self.take(stem);
                    if let Kind::TakeAndFree = kind {
                        self.free(self.erased[index]);
                    }
                }
            }
        }
        self.name_insts(body, next..body.insts.len(), module);
    }

    #[inline(always)]
    fn name_insts(&mut self, body: &Body, insts: Range<usize>, module: &Module) {
        let names = body.names.get(insts.clone()).unwrap_or_default();
        for (index, &name) in (insts.start..).zip(names) {
            if name != Name::NONE && body.insts[index].ty != Ty::VOID && !matches!(body.insts[index].op, Op::Removed) {
                self.give(Bearer::Inst(index), name, module);
            }
        }
    }

    #[inline(always)]
    fn give(&mut self, bearer: Bearer, name: Name, module: &Module) {
        if name == Name::NONE {
            return;
        }
        let stem = self.stem(name, module);
        let (text, parts) = (self.stems[stem].text, self.take(stem));
        let local = match bearer {
            Bearer::Parameter(index) => &mut self.parameters[index],
            Bearer::Block(block) => &mut self.blocks[block.index()],
            Bearer::Inst(index) => &mut self.insts[index],
        };
        *local = text;
        if parts.number.map_or(text.is_long(), |number| !local.append(number)) {
            *local = Local::long(self.long.len());
            self.long.push(parts);
        }
    }

    #[inline(always)]
    fn stem(&mut self, name: Name, module: &Module) -> StemId {
        self.stems.known(name).unwrap_or_else(|| self.other_stem(name, module))
    }

    #[inline(never)]
    fn other_stem(&mut self, name: Name, module: &Module) -> StemId {
        match name.base() {
            None => self.stems.of(name, &module.spellings),
            Some(base) => {
                let spelling = [&self.name_so_far(base, module), name.hint.keyword().as_bytes()].concat();
                self.stems.intern(&spelling)
            }
        }
    }

    /// The start of a name that is derived from `base`. It is empty if that has no name yet.
    fn name_so_far(&self, base: Value, module: &Module) -> SmallVec<[u8; 32]> {
        let local = match base.kind() {
            ValueKind::Inst(inst) => self.insts.get(inst.index()),
            ValueKind::Parameter(index) => self.parameters.get(index as usize),
            ValueKind::Global(global) => return module[global].name[..].into(),
            _ => None,
        };
        local.map(|local| self.spelling(local)).filter(|spelling| is_plain(spelling)).unwrap_or_default()
    }

    /// The stem itself if that is free, and otherwise the stem and the next number.
    #[inline(always)]
    fn take(&mut self, stem: StemId) -> Parts {
        let entry = &mut self.stems[stem];
        if entry.is_ambiguous {
            return self.take_ambiguous(stem);
        }
        let is_taken = std::mem::replace(&mut entry.taken_in, self.function) == self.function;
        Parts { stem, number: is_taken.then(|| self.next_number(stem)) }
    }

    #[inline(always)]
    fn next_number(&mut self, owner: StemId) -> u32 {
        self.owners.push(owner);
        self.owners.len() as u32
    }

    #[inline(never)]
    fn take_ambiguous(&mut self, stem: StemId) -> Parts {
        if self.stems[stem].taken_in != self.function && !self.is_taken_with_number(self.stems.spelling(stem)) {
            self.stems[stem].taken_in = self.function;
            return Parts { stem, number: None };
        }
        loop {
            let parts = Parts { stem, number: Some(self.owners.len() as u32 + 1) };
            let spelling = parts.spelling(&self.stems);
            let is_taken = self.stems.find(&spelling).is_some_and(|other| self.stems[other].taken_in == self.function)
                || self.is_taken_with_number(&spelling);
            self.next_number(if is_taken { StemId::NONE } else { stem });
            if !is_taken {
                return parts;
            }
        }
    }

    /// Whether some stem has been given a number with which it reads as `spelling`.
    fn is_taken_with_number(&self, spelling: &[u8]) -> bool {
        let mut number = 0;
        // No number has more than ten digits.
        (0..final_digits(spelling).min(10) as u32).any(|place| {
            let (stem, digits) = spelling.split_at(spelling.len() - 1 - place as usize);
            number += usize::from(digits[0] - b'0') * 10usize.pow(place);
            digits[0] != b'0' && self.owners.get(number - 1).is_some_and(|&owner| self.stems.spelling(owner) == stem)
        })
    }

    fn free(&mut self, name: Parts) {
        match name.number {
            None => self.stems[name.stem].taken_in = 0,
            Some(number) => self.owners[number as usize - 1] = StemId::NONE,
        }
    }

    #[inline(never)]
    fn number_the_rest(&mut self, body: &Body) {
        let mut next = 0;
        let mut number = |name: &mut Local| {
            name.append(next);
            next += 1;
        };
        self.parameters.iter_mut().filter(|name| name.is_unnamed()).for_each(&mut number);
        let names = &mut self.insts[..body.insts.len()];
        for &block in &body.layout {
            if self.blocks[block.index()].is_unnamed() {
                number(&mut self.blocks[block.index()]);
            }
            for &inst in body.insts_of(block) {
                if names[inst.index()].is_unnamed() & (body[inst].ty != Ty::VOID) {
                    number(&mut names[inst.index()]);
                }
            }
        }
    }

    /// With no `%` and no quotes.
    fn spelling(&self, name: &Local) -> SmallVec<[u8; 32]> {
        name.text().map_or_else(|position| self.long[position].spelling(&self.stems), SmallVec::from_slice)
    }

    /// Appends a name, between two fixed texts.
    #[inline(always)]
    pub fn write(&self, out: &mut Text, before: &str, name: &Local, after: &str) {
        if !name.push_to(out, before, after) {
            self.write_long(out, before, name, after);
        }
    }

    #[cold]
    fn write_long(&self, out: &mut Text, before: &str, name: &Local, after: &str) {
        out.push(before.as_bytes());
        out.push_identifier(&self.spelling(name));
        out.push(after.as_bytes());
    }
}

impl Printer<'_> {
    pub fn parameter_name(&mut self, index: usize) {
        self.names.write(&mut self.out, "%", &self.names.parameters[index], "");
    }

    #[inline(always)]
    pub fn inst_name(&mut self, before: &str, inst: InstId, after: &str) {
        self.names.write(&mut self.out, before, &self.names.insts[inst.index()], after);
    }

    #[inline(always)]
    pub fn block_name(&mut self, before: &str, block: BlockId, after: &str) {
        self.names.write(&mut self.out, before, &self.names.blocks[block.index()], after);
    }
}

impl Print for InstId {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        printer.inst_name("%", self, "");
    }
}

impl Print for BlockId {
    #[inline]
    fn print(self, printer: &mut Printer) {
        printer.block_name("%", self, "");
    }
}
