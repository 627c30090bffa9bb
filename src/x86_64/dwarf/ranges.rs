//! Says which code belongs to an entry: as two attributes if it is one run, and otherwise as a list (DWARF 2.17).

use super::entries::{Attribute, Value};
use super::sections::{ADDRESS_SIZE, Section, Target};
use gimli::constants::*;

/// A run of code. Its length is known in an object file, but not in assembly text.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: (Target, i64),
    pub end: (Target, i64),
    pub length: Option<u32>,
}

pub struct Ranges {
    version: u16,
    section: Section,
    is_used: bool,
}

impl Ranges {
    pub fn new(version: u16) -> Ranges {
        if version < 5 {
            return Ranges { version, section: Section::new(".debug_ranges"), is_used: false };
        }
        let mut section = Section::with_unit(".debug_rnglists", version);
        // No segments, and no table of offsets.
        section.raw(&[ADDRESS_SIZE, 0]).raw(&[0; 4]);
        Ranges { version, section, is_used: false }
    }

    pub fn attributes(&mut self, runs: &[Run]) -> [Attribute<'static>; 2] {
        let &[Run { start, end, length }] = runs else {
            return [(DW_AT_ranges, Value::Reference(self.list(runs))), (DW_AT_high_pc, Value::Absent)];
        };
        let end = length.map_or(Value::Reference(end), |length| Value::Unsigned(length.into()));
        [(DW_AT_low_pc, Value::Reference(start)), (DW_AT_high_pc, end)]
    }

    /// Where the next list goes.
    pub fn next_list(&self) -> (Target, i64) {
        (Target::Section(self.section.name), self.section.bytes.len() as i64)
    }

    pub fn list(&mut self, runs: &[Run]) -> (Target, i64) {
        let (list, out) = (self.next_list(), &mut self.section);
        for run in runs {
            match run.length.filter(|_| self.version >= 5) {
                Some(length) => out.raw(&[DW_RLE_start_length.0]).reference(run.start).unsigned(length),
                None => out.reference(run.start).reference(run.end),
            };
        }
        out.raw(if self.version >= 5 { &[DW_RLE_end_of_list.0] } else { &[0; 2 * ADDRESS_SIZE as usize] });
        self.is_used = true;
        list
    }

    pub fn finish(self) -> Option<Section> {
        self.is_used.then(|| if self.version >= 5 { self.section.close_unit() } else { self.section })
    }
}
