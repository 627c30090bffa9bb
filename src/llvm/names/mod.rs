//! Gives each parameter, block and value of a function its final name.
//!
//! LLVM keeps one counter per function and appends its next value to a name that is taken: `%add`, `%add1`, `%conv2`.
//! Naming things in the order in which they were made gives the numbers that clang's output has.
//! Whatever has no name is then numbered from zero in the order of the text.

mod counter;
mod stems;

use super::printer::{Print, Printer, is_plain, push_identifier, push_padded};
use crate::ir::{BlockId, Body, InstId, Module, Name, Op, Ty, Value, ValueKind};
use counter::Counter;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;
use stems::Stems;

/// Names no longer than this are copied as one fixed-size piece, which needs no call.
const PADDING: usize = 32;

/// A name with its `%`, as a range of some text. An empty one is yet to be numbered.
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
    stems: Stems,
    /// How many functions have been begun.
    function: u32,
    last_suffix: Counter,
    /// The names in use that were made from irregular stems, without any quotes.
    taken: HashTable<Local>,
    events: Vec<(u32, Event)>,
    /// One for each of the body's erased names, with its stem.
    erased: Vec<(Local, usize)>,
}

/// What happens to names between one instruction and the next, in the order in which it happens.
#[derive(Clone, Copy)]
enum Event {
    Free(usize),
    Take(usize),
    Place(BlockId),
    FreeAtOnce(usize),
}

/// Lists the events of a body, each with the instruction that it precedes.
fn list_events(body: &Body, events: &mut Vec<(u32, Event)>) {
    events.clear();
    events.extend(body.layout.iter().map(|&block| (body[block].placed_at, Event::Place(block))));
    for (index, erased) in body.erased_names.iter().enumerate() {
        let free = if erased.lifetime.is_empty() { Event::FreeAtOnce(index) } else { Event::Free(index) };
        events.extend([(erased.lifetime.start, Event::Take(index)), (erased.lifetime.end, free)]);
    }
    events.sort_by_key(|&(position, event)| match event {
        Event::Free(_) => (position, 0),
        Event::Take(_) => (position, 1),
        Event::Place(_) => (position, 2),
        Event::FreeAtOnce(_) => (position, 3),
    });
}

impl Local {
    pub fn without_sigil(self) -> Local {
        Local { start: self.start + 1, ..self }
    }

    fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }

    /// `text` goes on for at least `PADDING` bytes after its last name.
    #[inline(always)]
    fn write(self, text: &[u8], out: &mut Vec<u8>) {
        let (start, length) = (self.start as usize, (self.end - self.start) as usize);
        match text.get(start..start + PADDING).and_then(|padded| <&[u8; PADDING]>::try_from(padded).ok()) {
            Some(padded) if length <= PADDING => push_padded(out, padded, length),
            _ => self.write_long(text, out),
        }
    }

    #[cold]
    fn write_long(self, text: &[u8], out: &mut Vec<u8>) {
        out.extend_from_slice(self.of(text));
    }
}

impl Names {
    pub fn assign(&mut self, body: &Body, module: &Module, discard: bool) {
        self.clear(body);
        if !discard {
            list_events(body, &mut self.events);
            self.name_in_order_of_creation(body, module);
        }
        if std::mem::take(&mut self.stems.has_changed) {
            self.clear(body);
            self.name_in_order_of_creation(body, module);
        }
        self.number_the_rest(body);
        self.text.extend_from_slice(&[0; PADDING]);
    }

    fn clear(&mut self, body: &Body) {
        self.text.clear();
        let counts = [body.parameters.len(), body.blocks.len(), body.insts.len()];
        for (names, count) in [&mut self.parameters, &mut self.blocks, &mut self.insts].into_iter().zip(counts) {
            names.clear();
            names.resize(count, Local::default());
        }
        self.erased.resize(body.erased_names.len(), Default::default());
        // Clearing takes time in proportion to the capacity, so one huge function must not leave its table behind.
        self.taken.clear();
        self.taken.shrink_to(body.insts.len() + 256, |_| 0);
        (self.function, self.last_suffix) = (self.function + 1, Counter::ZERO);
    }

    fn name_in_order_of_creation(&mut self, body: &Body, module: &Module) {
        for (index, &(_, name)) in body.parameters.iter().enumerate() {
            self.parameters[index] = self.unique(name, module);
        }
        let (events, mut next) = (std::mem::take(&mut self.events), 0);
        for &(position, event) in &events {
            self.name_insts(body, next..position as usize, module);
            next = position as usize;
            match event {
                Event::Place(block) => self.blocks[block.index()] = self.unique(body[block].name, module),
                Event::Take(index) => {
                    let stem = self.stem(body.erased_names[index].name, module);
                    self.erased[index] = (self.take(stem), stem);
                }
                Event::Free(index) | Event::FreeAtOnce(index) => self.free(self.erased[index]),
            }
        }
        self.name_insts(body, next..body.insts.len(), module);
        self.events = events;
    }

    #[inline]
    fn name_insts(&mut self, body: &Body, insts: Range<usize>, module: &Module) {
        let names = body.names.get(insts.clone()).unwrap_or_default();
        for (index, &name) in insts.zip(names).filter(|(_, name)| **name != Name::NONE) {
            let inst = &body.insts[index];
            if inst.ty != Ty::VOID && !matches!(inst.op, Op::Removed) {
                self.insts[index] = self.unique(name, module);
            }
        }
    }

    #[inline(always)]
    fn unique(&mut self, name: Name, module: &Module) -> Local {
        if name == Name::NONE {
            return Local::default();
        }
        let stem = self.stem(name, module);
        self.take(stem)
    }

    #[inline(always)]
    fn stem(&mut self, name: Name, module: &Module) -> usize {
        match name.base() {
            None => self.stems.of(name, &module.spellings),
            Some(base) => self.derived_stem(base, name.hint.keyword(), module),
        }
    }

    /// The name that `base` has by now, if it has one, and then `suffix`.
    #[inline(never)]
    fn derived_stem(&mut self, base: Value, suffix: &str, module: &Module) -> usize {
        let of_local = |local: Option<&Local>| local?.of(&self.text).get(1..).filter(|name| is_plain(name));
        let start = match base.kind() {
            ValueKind::Inst(inst) => of_local(self.insts.get(inst.index())),
            ValueKind::Parameter(index) => of_local(self.parameters.get(index as usize)),
            ValueKind::Global(global) => Some(&*module[global].name),
            _ => None,
        };
        self.stems.spelled(&[start.unwrap_or_default(), suffix.as_bytes()].concat())
    }

    /// The stem itself if that is free, and otherwise the stem and the next number.
    #[inline(always)]
    fn take(&mut self, stem: usize) -> Local {
        let (stem, start) = (&mut self.stems.all[stem], self.text.len());
        stem.spelling.write(&self.stems.text, &mut self.text);
        if stem.is_irregular {
            return self.take_irregular(start);
        }
        if std::mem::replace(&mut stem.taken_in, self.function) == self.function {
            self.last_suffix.advance();
            self.last_suffix.write(&mut self.text);
        }
        self.since(start)
    }

    /// The stem is the text from `start` on.
    #[inline(never)]
    fn take_irregular(&mut self, start: usize) -> Local {
        let stem_end = self.text.len();
        while !self.claim(self.since(start)) {
            self.text.truncate(stem_end);
            self.last_suffix.advance();
            self.last_suffix.write(&mut self.text);
        }
        if is_plain(&self.text[start + 1..]) {
            return self.since(start);
        }
        let (unquoted, start) = (self.text[start + 1..].to_vec(), self.text.len());
        self.text.push(b'%');
        push_identifier(&mut self.text, &unquoted);
        self.since(start)
    }

    /// Takes a name, if it is free.
    fn claim(&mut self, name: Local) -> bool {
        let text = &self.text;
        let hash = |name: &Local| FxBuildHasher.hash_one(name.of(text));
        match self.taken.entry(hash(&name), |other| other.of(text) == name.of(text), hash) {
            hashbrown::hash_table::Entry::Occupied(_) => false,
            hashbrown::hash_table::Entry::Vacant(free) => {
                free.insert(name);
                true
            }
        }
    }

    fn free(&mut self, (name, stem): (Local, usize)) {
        let (text, stem) = (name.of(&self.text), &mut self.stems.all[stem]);
        if !stem.is_irregular {
            if text.len() == stem.spelling.of(&self.stems.text).len() {
                stem.taken_in = 0;
            }
        } else if let Ok(entry) = self.taken.find_entry(FxBuildHasher.hash_one(text), |other| other.start == name.start)
        {
            entry.remove();
        }
    }

    #[inline]
    fn since(&self, start: usize) -> Local {
        Local { start: start as u32, end: self.text.len() as u32 }
    }

    fn number_the_rest(&mut self, body: &Body) {
        let (text, mut next) = (&mut self.text, Counter::ZERO);
        self.parameters.iter_mut().for_each(|name| number(name, &mut next, text));
        for &block in &body.layout {
            number(&mut self.blocks[block.index()], &mut next, text);
            for &inst in body.insts_of(block) {
                if body[inst].ty != Ty::VOID {
                    number(&mut self.insts[inst.index()], &mut next, text);
                }
            }
        }
    }

    /// A block's name, without its `%`.
    pub fn label(&self, block: BlockId) -> &[u8] {
        self.blocks[block.index()].without_sigil().of(&self.text)
    }
}

/// Gives the next number to what has no name.
#[inline(always)]
fn number(name: &mut Local, next: &mut Counter, text: &mut Vec<u8>) {
    if name.start == name.end {
        name.start = text.len() as u32;
        text.push(b'%');
        next.write(text);
        name.end = text.len() as u32;
        next.advance();
    }
}

impl Print for Local {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        self.write(&printer.names.text, &mut printer.out);
    }
}

impl Print for InstId {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        put!(printer, printer.names.insts[self.index()]);
    }
}

impl Print for BlockId {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        put!(printer, printer.names.blocks[self.index()]);
    }
}
