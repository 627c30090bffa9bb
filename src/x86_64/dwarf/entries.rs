//! Encodes debugging information entries as they come, and the abbreviations that give their shapes (DWARF 7.5).

use super::sections::{ADDRESS_SIZE, Section, Target, push_unsigned};
use crate::ir::debug::{DebugTypeId, TypeOrVoid};
use gimli::constants::*;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

const ABBREVIATIONS: &str = ".debug_abbrev";

pub type Attribute<'a> = (DwAt, Value<'a>);

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// The attribute is left out.
    Absent,
    Flag,
    Unsigned(u64),
    Signed(i64),
    /// Names are short, and in place they need no relocation.
    Text(&'a [u8]),
    Type(DebugTypeId),
    /// The offset of an entry that has been written.
    Entry(usize),
    /// An address, or an offset into another section.
    Reference((Target, i64)),
    NullAddress,
    /// The location of a variable with static or thread storage.
    Static(Target),
    /// The location that is reached from a register plus an offset by so many loads.
    Frame {
        register: u8,
        offset: i32,
        loads: u8,
    },
}

impl Value<'_> {
    pub fn flag(holds: bool) -> Self {
        if holds { Value::Flag } else { Value::Absent }
    }

    fn form(self) -> Option<DwForm> {
        Some(match self {
            Value::Absent => return None,
            Value::Flag => DW_FORM_flag_present,
            Value::Unsigned(_) => DW_FORM_udata,
            Value::Signed(_) => DW_FORM_sdata,
            Value::Text(_) => DW_FORM_string,
            Value::Type(_) | Value::Entry(_) => DW_FORM_ref4,
            Value::Reference((Target::Section(_), _)) => DW_FORM_sec_offset,
            Value::Reference(_) | Value::NullAddress => DW_FORM_addr,
            Value::Static(_) | Value::Frame { .. } => DW_FORM_exprloc,
        })
    }
}

pub fn type_attribute(ty: impl Into<TypeOrVoid>) -> Attribute<'static> {
    (DW_AT_type, ty.into().map_or(Value::Absent, Value::Type))
}

pub struct Entries {
    pub section: Section,
    /// Each as it is encoded, but for its code, which is its place here plus one.
    abbreviations: IndexSet<Vec<u8>, FxBuildHasher>,
    /// That of the entry being written.
    abbreviation: Vec<u8>,
    /// Types come last, and can refer to each other in a circle. These are the fields that wait for their offsets.
    type_references: Vec<(u32, DebugTypeId)>,
}

impl Entries {
    pub fn new(version: u16) -> Entries {
        let (mut section, table) = (Section::with_unit(".debug_info", version), (Target::Section(ABBREVIATIONS), 0));
        match version {
            ..5 => section.reference(table).raw(&[ADDRESS_SIZE]),
            _ => section.raw(&[DW_UT_compile.0, ADDRESS_SIZE]).reference(table),
        };
        Entries { section, abbreviations: IndexSet::default(), abbreviation: Vec::new(), type_references: Vec::new() }
    }

    /// Where the next entry goes.
    pub fn offset(&self) -> usize {
        self.section.bytes.len()
    }

    pub fn leaf(&mut self, tag: DwTag, attributes: &[Attribute]) {
        self.open(tag, false, attributes);
    }

    /// If it `has_children`, the entries up to the matching [`Entries::close`] are those.
    pub fn open(&mut self, tag: DwTag, has_children: bool, attributes: &[Attribute]) {
        let code = self.abbreviation_code(tag, has_children, attributes);
        self.section.unsigned(code as u64);
        attributes.iter().for_each(|&(_, value)| self.value(value));
    }

    pub fn close(&mut self, has_children: bool) {
        self.section.bytes.extend(has_children.then_some(0));
    }

    fn abbreviation_code(&mut self, tag: DwTag, has_children: bool, attributes: &[Attribute]) -> usize {
        let abbreviation = &mut self.abbreviation;
        abbreviation.clear();
        push_unsigned(abbreviation, tag.0.into());
        abbreviation.push(has_children.into());
        for (name, form) in attributes.iter().filter_map(|&(name, value)| Some((name, value.form()?))) {
            push_unsigned(abbreviation, name.0.into());
            push_unsigned(abbreviation, form.0.into());
        }
        let known = self.abbreviations.get_index_of(abbreviation);
        1 + known.unwrap_or_else(|| self.abbreviations.insert_full(abbreviation.clone()).0)
    }

    fn value(&mut self, value: Value) {
        let out = &mut self.section;
        match value {
            Value::Absent | Value::Flag => out,
            Value::Unsigned(number) => out.unsigned(number),
            Value::Signed(number) => out.signed(number),
            Value::Text(text) => out.string(text),
            Value::Type(ty) => {
                self.type_references.push((out.bytes.len() as u32, ty));
                out.raw(&[0; 4])
            }
            Value::Entry(offset) => out.raw(&(offset as u32).to_le_bytes()),
            Value::Reference(reference) => out.reference(reference),
            Value::NullAddress => out.raw(&[0; ADDRESS_SIZE as usize]),
            // An expression starts with its length.
            Value::Static(target @ Target::ThreadOffset(_)) => {
                out.raw(&[10, DW_OP_const8u.0]).reference((target, 0)).raw(&[DW_OP_GNU_push_tls_address.0])
            }
            Value::Static(target) => out.raw(&[9, DW_OP_addr.0]).reference((target, 0)),
            Value::Frame { register, offset, loads } => {
                let start = out.bytes.len();
                out.raw(&[0, DW_OP_breg0.0 + register]).signed(offset.into());
                out.bytes.extend(std::iter::repeat_n(DW_OP_deref.0, loads.into()));
                out.bytes[start] = (out.bytes.len() - start - 1) as u8;
                out
            }
        };
    }

    /// `types` has the offset of each type's entry.
    pub fn finish(mut self, types: &[usize]) -> [Section; 2] {
        self.type_references.iter().for_each(|&(field, ty)| self.section.fill(field as usize, types[ty.index()]));
        let mut table = Section::new(ABBREVIATIONS);
        for (abbreviation, code) in self.abbreviations.iter().zip(1u64..) {
            table.unsigned(code).raw(abbreviation).raw(&[0, 0]);
        }
        table.raw(&[0]);
        [table, self.section.close_unit()]
    }
}
