//! Gives each parameter, block and value of a function its final name.
//!
//! LLVM keeps one counter per function and appends its next value to a name that is taken: `%add`, `%add1`, `%conv2`.
//! Naming things in the order in which they were made gives the numbers that clang's output has.
//! Whatever has no name is then numbered from zero in the order of the text.

use super::printer::{Print, Printer, is_plain, push_decimal, push_identifier};
use crate::ir::{BlockId, Body, Hint, InstId, Module, Name, Op, Ty, Value, ValueKind};
use crate::source::Symbol;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;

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
    events: Vec<(u32, Event)>,
    /// One for each of the body's erased names.
    erased: Vec<Local>,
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
    fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}

impl Names {
    pub fn assign(&mut self, body: &Body, module: &Module, discard: bool) {
        self.text.clear();
        let counts = [body.parameters.len(), body.blocks.len(), body.insts.len()];
        for (names, count) in [&mut self.parameters, &mut self.blocks, &mut self.insts].into_iter().zip(counts) {
            names.clear();
            names.resize(count, Local::default());
        }
        if !discard {
            self.name_in_order_of_creation(body, module);
        }
        self.number_the_rest(body);
        self.text.extend_from_slice(&[0; SHORT]);
    }

    fn name_in_order_of_creation(&mut self, body: &Body, module: &Module) {
        // Clearing takes time in proportion to the capacity, so one huge function must not leave its table behind.
        self.taken.clear();
        self.taken.shrink_to(2 * body.insts.len() + 1024, |_| 0);
        self.taken_hints.clear();
        self.last_suffix = 0;
        for (index, &(_, name)) in body.parameters.iter().enumerate() {
            self.parameters[index] = self.unique(name, module);
        }
        let mut events = std::mem::take(&mut self.events);
        list_events(body, &mut events);
        self.erased.clear();
        self.erased.resize(body.erased_names.len(), Local::default());
        let mut next = 0;
        for &(position, event) in &events {
            self.name_insts(body, next..position as usize, module);
            next = position as usize;
            match event {
                Event::Place(block) => self.blocks[block.index()] = self.unique(body[block].name, module),
                Event::Take(index) => self.erased[index] = self.unique(body.erased_names[index].name, module),
                Event::Free(index) | Event::FreeAtOnce(index) => self.free(self.erased[index]),
            }
        }
        self.name_insts(body, next..body.insts.len(), module);
        self.events = events;
    }

    fn name_insts(&mut self, body: &Body, insts: Range<usize>, module: &Module) {
        for index in insts.start..insts.end.min(body.origins.len()) {
            let (name, inst) = (body.origins[index].name, &body.insts[index]);
            if name != Name::NONE && inst.ty != Ty::VOID && !matches!(inst.op, Op::Removed) {
                self.insts[index] = self.unique(name, module);
            }
        }
    }

    fn free(&mut self, name: Local) {
        let text = name.of(&self.text);
        if let Ok(entry) = self.taken.find_entry(FxBuildHasher.hash_one(text), |other| other.start == name.start) {
            entry.remove();
        }
        self.taken_hints.clear();
    }

    /// Appends the name of the value that another is named after, if it has one by now.
    fn push_name_of(&mut self, base: Value, module: &Module) {
        let local = match base.kind() {
            ValueKind::Inst(inst) => self.insts.get(inst.index()),
            ValueKind::Parameter(index) => self.parameters.get(index as usize),
            ValueKind::Global(global) => return self.text.extend_from_slice(&module[global].name),
            _ => None,
        };
        if let Some(&Local { start, end }) = local.filter(|local| is_plain(local.of(&self.text))) {
            self.text.extend_from_within(start as usize..end as usize);
        }
    }

    fn unique(&mut self, name: Name, module: &Module) -> Local {
        let start = self.text.len();
        if let Some(base) = name.base() {
            self.push_name_of(base, module);
        } else if name.symbol != Symbol::EMPTY {
            self.text.extend_from_slice(module.spellings.bytes(name.symbol));
        }
        self.text.extend_from_slice(name.hint.keyword().as_bytes());
        if name.number > 0 && name.base().is_none() {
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
