//! What is noted about one function while its code is emitted.

use super::Unit;
use crate::ir::debug::{DebugScopeId, Subprogram};
use crate::ir::{Body, GlobalId, InstId, Value};
use crate::source::Span;
use std::path::Path;

/// A row of the line table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub file: u32,
    pub line: u32,
    pub column: u32,
    /// Whether a breakpoint on the function belongs here.
    pub prologue_end: bool,
}

/// Where a local variable lives: at a register plus an offset.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// In DWARF's numbering.
    pub register: u16,
    pub offset: i32,
    /// Whether the slot holds the variable's address rather than the variable.
    pub holds_address: bool,
}

pub struct Function<'a> {
    unit: &'a Unit<'a>,
    pub(super) global: GlobalId,
    body: &'a Body,
    pub(super) subprogram: Option<&'a Subprogram>,
    scope_of_each: Vec<DebugScopeId>,
    pub(super) marks: Vec<(Row, DebugScopeId)>,
    /// For an object file: the offset of each mark from the function's start, and then the function's size.
    pub offsets: Vec<u32>,
    /// One for each of the subprogram's locals.
    pub(super) slots: Vec<Option<Slot>>,
    last_span: Span,
    last_file: Option<(&'a Path, u32)>,
}

impl<'a> Unit<'a> {
    pub fn function(&'a self, global: GlobalId, body: &'a Body) -> Function<'a> {
        let subprogram = body.debug.as_deref();
        let nested = subprogram.filter(|subprogram| subprogram.scopes.len() > 1);
        Function {
            unit: self,
            global,
            body,
            subprogram,
            scope_of_each: nested.map(|subprogram| subprogram.scope_of_each(body.insts.len())).unwrap_or_default(),
            marks: Vec::new(),
            offsets: Vec::new(),
            slots: Vec::new(),
            last_span: Span::NONE,
            last_file: None,
        }
    }
}

impl Function<'_> {
    /// Call with `None` at the function's first byte, and then before the code of each instruction.
    /// A row comes back when a mark is set, and the caller must then give the mark a position.
    pub fn mark(&mut self, inst: Option<InstId>) -> Option<Row> {
        let Some(inst) = inst else {
            let opening_brace = self.subprogram.map_or(Span::NONE, |subprogram| subprogram.scopes[0].span);
            let row = self.row(opening_brace).unwrap_or(Row { file: 1, line: 0, column: 0, prologue_end: false });
            self.marks.push((row, DebugScopeId(0)));
            return Some(row);
        };
        let span = self.body.origin(inst).span;
        if inst < self.subprogram?.prologue_end || std::mem::replace(&mut self.last_span, span).start == span.start {
            return None;
        }
        let scope = self.scope_of_each.get(inst.index()).copied().unwrap_or(DebugScopeId(0));
        let row = Row { prologue_end: self.marks.len() == 1, ..self.row(span)? };
        self.marks.push((row, scope));
        Some(row)
    }

    fn row(&mut self, span: Span) -> Option<Row> {
        let place = self.unit.sources.locate(span)?;
        let file = match self.last_file {
            Some((path, number)) if std::ptr::eq(path, place.path) => number,
            _ => self.unit.file_number(place.path),
        };
        self.last_file = Some((place.path, file));
        Some(Row { file, line: place.line, column: place.column, prologue_end: false })
    }

    /// Asks where each local lives, by the `alloca` or parameter that is its address.
    pub fn place_locals(&mut self, mut slot_of: impl FnMut(Value) -> Option<Slot>) {
        let locals = self.subprogram.into_iter().flat_map(|subprogram| &subprogram.locals);
        self.slots = locals.map(|local| slot_of(local.address)).collect();
    }
}
