//! From spans to rows of the line table.

use super::Unit;
use crate::source::{self, Span};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub file: u32,
    pub line: u32,
    pub column: u32,
    /// Whether a breakpoint on the function belongs here.
    pub prologue_end: bool,
}

pub struct Locator<'a> {
    unit: &'a Unit<'a>,
    positions: source::Locator<'a>,
    /// The file of the last span, and its number.
    file: Option<(&'a Path, u32)>,
}

impl<'a> Locator<'a> {
    pub fn new(unit: &'a Unit<'a>) -> Self {
        Locator { unit, positions: source::Locator::new(unit.sources), file: None }
    }

    #[inline]
    pub fn row(&mut self, span: Span) -> Option<Row> {
        let position = self.positions.locate(span)?;
        let (_, file) = match self.file {
            Some(known @ (path, _)) if position.is_in(path) => known,
            _ => *self.file.insert((position.path, self.unit.file_number(position.path))),
        };
        Some(Row { file, line: position.line, column: position.column, prologue_end: false })
    }
}
