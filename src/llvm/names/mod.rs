//! Gives each parameter, block and value of a function its final name.
//!
//! LLVM keeps one counter per function and appends its next value to a name that is taken: `%add`, `%add1`, `%conv2`.
//! Naming things in the order in which they were made gives the numbers that clang's output has.
//! Whatever has no name is then numbered from zero in the order of the text.
//!
//! The counter never repeats, so `add` with a number can equal another name only if that ends in digits of its own:
//! a variable may be called `add2`. Only there are whole names compared.

mod local;
mod named;
mod requests;
mod stems;

pub use named::{Between, ParameterAt};

use super::text::{Text, is_plain};
use crate::ir::analysis::refill;
use crate::ir::{BlockId, Body, Module, Name, Ty, Value, ValueKind};
use local::{Local, Parts};
use named::Named;
use requests::{Action, Request, Requests};
use smallvec::SmallVec;
use std::hint::select_unpredictable;
use stems::{StemId, Stems, final_digits};

#[derive(Default)]
pub struct Names {
    /// Those of the instructions, then of the blocks, then of the parameters.
    locals: Vec<Local>,
    first_block: usize,
    first_parameter: usize,
    /// Those that a `Local` has no room for.
    long: Vec<Parts>,
    /// One for each of the body's erased names.
    erased: Vec<Parts>,
    stems: Stems,
    /// How many functions have been begun.
    function: u32,
    /// The latest number that was appended to a stem.
    counter: u32,
    /// By number, from one up to `counter`: the stem that has it. There is room for every request that is left.
    owners: Vec<StemId>,
    requests: Requests,
    /// The positions in `locals` of what is to be numbered.
    unnamed: Vec<u32>,
}

impl Names {
    pub fn assign(&mut self, body: &Body, module: &Module, discard: bool) {
        (self.first_block, self.first_parameter) = (body.insts.len(), body.insts.len() + body.blocks.len());
        refill(&mut self.locals, self.first_parameter + body.parameters.len(), Local::UNNAMED);
        if !discard {
            let mut requests = std::mem::take(&mut self.requests);
            self.serve(requests.list(body), body, module);
            self.requests = requests;
        }
        self.number_the_rest(body);
    }

    #[inline(never)]
    fn serve(&mut self, requests: &[Request], body: &Body, module: &Module) {
        self.long.clear();
        self.erased.resize(body.erased_names.len(), Parts { stem: StemId::NONE, number: 0 });
        self.owners.resize(self.owners.len().max(requests.len() + 1), StemId::NONE);
        (self.function, self.counter) = (self.function + 1, 0);
        for &Request { name, action } in requests {
            match action {
                Action::Give(position) => {
                    let parts = self.take(name, module);
                    self.give(position as usize, parts);
                }
                _ => self.serve_erased(name, action, module),
            }
        }
    }

    #[inline(never)]
    fn serve_erased(&mut self, name: Name, action: Action, module: &Module) {
        match action {
            Action::Take(index) => self.erased[index as usize] = self.take(name, module),
            Action::Free(index) => self.free(self.erased[index as usize]),
            _ => {
                let parts = self.take(name, module);
                self.free(parts);
            }
        }
    }

    fn free(&mut self, name: Parts) {
        match name.number {
            0 => self.stems[name.stem].taken_in = 0,
            number => self.owners[number as usize] = StemId::NONE,
        }
    }

    #[inline(always)]
    fn give(&mut self, position: usize, parts: Parts) {
        let local = &mut self.locals[position];
        *local = self.stems[parts.stem].text;
        if !local.append(parts.number, parts.number != 0) {
            *local = Local::long(self.long.len());
            self.long.push(parts);
        }
    }

    /// For a name that is new, or is more than a hint or a symbol.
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
            ValueKind::Inst(inst) => self.locals[..self.first_block].get(inst.index()),
            ValueKind::Parameter(index) => Some(self.of(ParameterAt(index as usize))),
            ValueKind::Global(global) => return module[global].name[..].into(),
            _ => None,
        };
        local.map(|local| self.spelling(local)).filter(|spelling| is_plain(spelling)).unwrap_or_default()
    }

    /// The stem of `name` if that is free, and otherwise the stem and the next number.
    #[inline(always)]
    fn take(&mut self, name: Name, module: &Module) -> Parts {
        let stem = self.stems.known(name).unwrap_or_else(|| self.other_stem(name, module));
        let entry = &mut self.stems[stem];
        if entry.is_ambiguous {
            return self.take_ambiguous(stem);
        }
        // Which it will be cannot be predicted, so there is no branch.
        let is_taken = std::mem::replace(&mut entry.taken_in, self.function) == self.function;
        self.owners[self.counter as usize + 1] = stem;
        self.counter += u32::from(is_taken);
        Parts { stem, number: select_unpredictable(is_taken, self.counter, 0) }
    }

    #[inline(never)]
    fn take_ambiguous(&mut self, stem: StemId) -> Parts {
        if self.stems[stem].taken_in != self.function && !self.is_taken_with_number(self.stems.spelling(stem)) {
            self.stems[stem].taken_in = self.function;
            return Parts { stem, number: 0 };
        }
        loop {
            let parts = Parts { stem, number: self.counter + 1 };
            let spelling = parts.spelling(&self.stems);
            let is_taken = self.stems.find(&spelling).is_some_and(|other| self.stems[other].taken_in == self.function)
                || self.is_taken_with_number(&spelling);
            self.counter = parts.number;
            self.owners[parts.number as usize] = if is_taken { StemId::NONE } else { stem };
            if !is_taken {
                return parts;
            }
            self.owners.push(StemId::NONE);
        }
    }

    /// Whether some stem has been given a number with which it reads as `spelling`.
    fn is_taken_with_number(&self, spelling: &[u8]) -> bool {
        let mut number = 0;
        // No number has more than ten digits.
        (0..final_digits(spelling).min(10) as u32).any(|place| {
            let (stem, digits) = spelling.split_at(spelling.len() - 1 - place as usize);
            number += usize::from(digits[0] - b'0') * 10usize.pow(place);
            digits[0] != b'0' && number <= self.counter as usize && self.stems.spelling(self.owners[number]) == stem
        })
    }

    #[inline(never)]
    fn number_the_rest(&mut self, body: &Body) {
        let Names { locals, unnamed, first_block, first_parameter, .. } = self;
        unnamed.resize(unnamed.len().max(locals.len() + 1), 0);
        // Each is listed, and then kept or not, with no branch.
        let mut count = 0;
        let mut list = |position: usize, has_value: bool| {
            unnamed[count] = position as u32;
            count += usize::from(has_value & locals[position].is_unnamed());
        };
        (*first_parameter..locals.len()).for_each(|position| list(position, true));
        let goes_on = |&block: &BlockId, &next: &BlockId| {
            body[block].insts.end == body[next].insts.start && !locals[*first_block + next.index()].is_unnamed()
        };
        for run in body.layout.chunk_by(goes_on) {
            list(*first_block + run[0].index(), true);
            let insts = body[run[0]].insts.start as usize..body[run[run.len() - 1]].insts.end as usize;
            body.order[insts].iter().for_each(|&inst| list(inst.index(), body[inst].ty != Ty::VOID));
        }
        for (number, &position) in (0..).zip(&unnamed[..count]) {
            locals[position as usize].append(number, true);
        }
    }

    #[inline(always)]
    pub fn of(&self, named: impl Named) -> &Local {
        &self.locals[named.position(self)]
    }

    /// With no `%` and no quotes.
    fn spelling(&self, name: &Local) -> SmallVec<[u8; 32]> {
        name.text().map_or_else(|position| self.long[position].spelling(&self.stems), SmallVec::from_slice)
    }

    /// Writes a name between two fixed texts, and gives the end.
    #[inline(always)]
    pub fn write_at(&self, out: &mut Text, at: usize, before: &str, name: &Local, after: &str) -> usize {
        match name.write_at(out, at, before, after) {
            Some(end) => end,
            None => self.write_in_pieces(out, at, before, name, after),
        }
    }

    #[cold]
    fn write_in_pieces(&self, out: &mut Text, at: usize, before: &str, name: &Local, after: &str) -> usize {
        out.set_len(at);
        out.push(before.as_bytes());
        match name.text().map_err(|position| self.long[position]) {
            Ok(text) => out.push(text),
            Err(parts) if self.stems[parts.stem].needs_quotes => out.push_quoted(&parts.spelling(&self.stems)),
            Err(Parts { stem, number }) => {
                out.push(self.stems.spelling(stem));
                if number != 0 {
                    out.push_decimal(number.into());
                }
            }
        }
        out.write_at(out.len(), after.as_bytes(), after.len())
    }
}
