//! The line table (DWARF 6.2): a program for a small machine, each of whose steps adds a row.

use super::sections::{ADDRESS_SIZE, Section};
use super::{Function, Row, Unit};
use gimli::constants::*;

pub const LINE_TABLE: &str = ".debug_line";

/// A special opcode adds one of `LINE_RANGE` numbers, from `LINE_BASE` up, to the line, and advances the address.
const LINE_BASE: i8 = -5;
const LINE_RANGE: u8 = 14;

/// How many operands each standard opcode takes. The special ones come after them.
const OPERAND_COUNTS: [u8; 12] = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
const OPCODE_BASE: u8 = OPERAND_COUNTS.len() as u8 + 1;

pub struct Lines<'a> {
    unit: &'a Unit<'a>,
    section: Section,
}

impl<'a> Lines<'a> {
    pub fn new(unit: &'a Unit<'a>) -> Self {
        let mut section = Section::with_unit(LINE_TABLE, unit.version);
        if unit.version >= 5 {
            section.raw(&[ADDRESS_SIZE, 0]);
        }
        let header_length = section.bytes.len();
        // Addresses count in bytes, an instruction is one operation, and every row is a place for a breakpoint.
        section.raw(&[0; 4]).raw(&[1, 1, 1]).raw(&[LINE_BASE as u8, LINE_RANGE, OPCODE_BASE]).raw(&OPERAND_COUNTS);
        let mut lines = Lines { unit, section };
        lines.file_table();
        lines.section.fill_length(header_length);
        lines
    }

    /// Every file is relative to the directory of the compilation.
    fn file_table(&mut self) {
        let (out, files) = (&mut self.section, &self.unit.files);
        if self.unit.version >= 5 {
            let only_a_path = [1, DW_LNCT_path.0 as u8, DW_FORM_string.0 as u8];
            out.raw(&only_a_path).unsigned(1u8).string(&self.unit.directory);
            out.raw(&only_a_path).unsigned(files.len() as u64);
            files.iter().for_each(|name| _ = out.string(name));
        } else {
            // No other directories; then each file with its directory, time and size.
            out.raw(&[0]);
            files.iter().for_each(|name| _ = out.string(name).raw(&[0, 0, 0]));
            out.raw(&[0]);
        }
    }

    pub fn sequence(&mut self, function: &Function) {
        self.section.raw(&[0, 1 + ADDRESS_SIZE, DW_LNE_set_address.0]).reference(function.address(0));
        // The machine starts in file 1, but binutils 2.40 take that for file 0, so the first row always names its own.
        let (mut last, mut address) = (Row { file: u32::MAX, line: 1, column: 0, prologue_end: false }, 0);
        let mut prologue_end = false;
        for (&(row, _), code) in function.marks.iter().zip(function.offsets.windows(2)) {
            prologue_end |= row.prologue_end;
            // An instruction that was folded into the next has no code of its own.
            if code[0] < code[1] {
                let row = Row { prologue_end: std::mem::take(&mut prologue_end), ..row };
                self.row(last, row, code[0] - address);
                (last, address) = (row, code[0]);
            }
        }
        let size = function.offsets[function.marks.len()];
        self.section.raw(&[DW_LNS_advance_pc.0]).unsigned(size - address).raw(&[0, 1, DW_LNE_end_sequence.0]);
    }

    #[inline]
    fn row(&mut self, last: Row, row: Row, mut advance: u32) {
        let out = &mut self.section;
        if row.file != last.file {
            out.raw(&[DW_LNS_set_file.0]).unsigned(row.file);
        }
        if row.column != last.column {
            out.raw(&[DW_LNS_set_column.0]).unsigned(row.column);
        }
        if row.prologue_end {
            out.raw(&[DW_LNS_set_prologue_end.0]);
        }
        let mut lines = i64::from(row.line) - i64::from(last.line);
        if !(0..LINE_RANGE.into()).contains(&(lines - i64::from(LINE_BASE))) {
            out.raw(&[DW_LNS_advance_line.0]).signed(std::mem::take(&mut lines));
        }
        let special = OPCODE_BASE + (lines as i8 - LINE_BASE) as u8;
        if advance > u32::from((u8::MAX - special) / LINE_RANGE) {
            out.raw(&[DW_LNS_advance_pc.0]).unsigned(std::mem::take(&mut advance));
        }
        out.raw(&[special + LINE_RANGE * advance as u8]);
    }

    pub fn finish(self) -> Section {
        self.section.close_unit()
    }
}
