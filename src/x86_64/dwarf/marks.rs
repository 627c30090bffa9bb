//! What is noted about one function while its code is emitted.

use super::locator::{Locator, Row};
use super::ranges::Run;
use super::{Target, Unit};
use crate::ir::debug::{DebugScopeId, Subprogram};
use crate::ir::{Body, GlobalId, InstId, Value};
use crate::source::Span;
use std::ops::Range;

/// Where a local variable lives: at a register plus an offset.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// In DWARF's numbering.
    pub register: u8,
    pub offset: i32,
    /// Whether the slot holds the variable's address rather than the variable.
    pub holds_address: bool,
}

pub struct Function<'a> {
    pub(super) global: GlobalId,
    body: &'a Body,
    pub(super) subprogram: Option<&'a Subprogram>,
    scope_of_each: Vec<DebugScopeId>,
    pub(super) marks: Vec<(Row, DebugScopeId)>,
    /// For an object file: the offset of each mark from the function's start, and then the function's size.
    pub offsets: Vec<u32>,
    /// One for each of the subprogram's locals.
    pub(super) slots: Vec<Option<Slot>>,
    locator: Locator<'a>,
    last_span: Span,
}

impl<'a> Function<'a> {
    /// Sets the first mark, which the caller must put at the function's first byte.
    pub fn new(unit: &'a Unit<'a>, global: GlobalId, body: &'a Body) -> Self {
        let (subprogram, mut locator) = (body.debug.as_deref(), Locator::new(unit));
        let nested = subprogram.filter(|subprogram| subprogram.scopes.len() > 1);
        let scope_of_each = nested.map(|subprogram| subprogram.scope_of_each(body.insts.len())).unwrap_or_default();
        let opening_brace = subprogram.and_then(|subprogram| locator.row(subprogram.scopes[0].span));
        let mut marks = Vec::with_capacity(body.insts.len() / 2 + 1);
        marks.push((
            opening_brace.unwrap_or(Row { file: unit.main_file(), line: 0, column: 0, prologue_end: false }),
            DebugScopeId(0),
        ));
        let (offsets, slots) = Default::default();
        Function { global, body, subprogram, scope_of_each, marks, offsets, slots, locator, last_span: Span::NONE }
    }

    pub fn first_row(&self) -> Row {
        self.marks[0].0
    }

    /// Call before the code of each instruction. A row comes back when a mark is set, which the caller must then place.
    #[inline]
    pub fn mark(&mut self, inst: InstId) -> Option<Row> {
        let span = self.body.origin(inst).span;
        if inst < self.subprogram?.prologue_end || std::mem::replace(&mut self.last_span, span).start == span.start {
            return None;
        }
        let scope = self.scope_of_each.get(inst.index()).copied().unwrap_or(DebugScopeId(0));
        let row = Row { prologue_end: self.marks.len() == 1, ..self.locator.row(span)? };
        self.marks.push((row, scope));
        Some(row)
    }

    /// Asks where each local lives, by the `alloca` or parameter that is its address.
    pub fn place_locals(&mut self, mut slot_of: impl FnMut(Value) -> Option<Slot>) {
        let locals = self.subprogram.map_or(&[][..], |subprogram| &subprogram.locals);
        self.slots = locals.iter().map(|local| slot_of(local.address)).collect();
    }

    pub(super) fn address(&self, mark: usize) -> (Target, i64) {
        match self.offsets.get(mark) {
            Some(&offset) => (Target::Mark(self.global, 0), offset.into()),
            None => (Target::Mark(self.global, mark as u32), 0),
        }
    }

    /// The code between two marks, unless it is known to be empty.
    pub(super) fn run(&self, marks: Range<usize>) -> Option<Run> {
        let length = self.offsets.get(marks.end).map(|end| end - self.offsets[marks.start]);
        (length != Some(0)).then(|| Run { start: self.address(marks.start), end: self.address(marks.end), length })
    }
}
