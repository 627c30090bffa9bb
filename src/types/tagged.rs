//! Structures, unions and enumerations (C11 6.7.2.1, 6.7.2.2): the types that a later declaration can complete.

use super::{EnumId, EnumeratorId, FieldId, Qualifiers, RecordId, Type};
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Union,
}

impl RecordKind {
    pub fn keyword(self) -> &'static str {
        if self == RecordKind::Union { "union" } else { "struct" }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub ty: Type,
    pub kind: RecordKind,
    /// `Symbol::EMPTY` if it has none.
    pub tag: Symbol,
    /// The first typedef that names an untagged record.
    pub typedef_name: Symbol,
    /// Its definition, or else its first declaration.
    pub span: Span,
    pub is_complete: bool,
    pub size: u64,
    pub align: u32,
    /// The alignment that its members ask for, before an `aligned` attribute on the record itself.
    pub natural_align: u32,
    /// It ends in an array of unknown length (6.7.2.1p18), directly or through its last member.
    pub has_flexible_array: bool,
    /// The union of the qualifiers of all its members, at any depth.
    pub member_qualifiers: Qualifiers,
    pub is_packed: bool,
    /// GNU `transparent_union`: as a parameter, it is passed as its first member is.
    pub is_transparent: bool,
    pub first_field: FieldId,
    pub field_count: u32,
}

impl Record {
    pub fn is_union(&self) -> bool {
        self.kind == RecordKind::Union
    }

    pub fn field_ids(&self) -> impl DoubleEndedIterator<Item = FieldId> + use<> {
        (self.first_field.0..self.first_field.0 + self.field_count).map(FieldId)
    }
}

#[derive(Clone, Copy, Debug)]
// What every access reads comes first, so that it tends to lie in one line of the cache.
#[repr(C)]
pub struct Field {
    /// `Symbol::EMPTY` for an unnamed bit-field and for an anonymous structure or union.
    pub name: Symbol,
    pub ty: Type,
    pub record: RecordId,
    /// The width, if it is a bit-field.
    pub bit_width: Option<u8>,
    /// From the start of the record.
    pub bit_offset: u64,
    pub span: Span,
    /// In bytes, after `packed`, `aligned` and `#pragma pack`.
    pub align: u32,
}

impl Field {
    /// The byte that holds its first bit.
    pub fn offset(&self) -> u64 {
        self.bit_offset / 8
    }

    /// An unnamed bit-field, which initialisers pass over (6.7.9p9).
    pub fn is_padding(&self) -> bool {
        self.name == Symbol::EMPTY && self.bit_width.is_some()
    }

    /// An anonymous structure or union (6.7.2.1p13).
    pub fn is_anonymous(&self) -> bool {
        self.name == Symbol::EMPTY && self.bit_width.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub ty: Type,
    pub tag: Symbol,
    pub typedef_name: Symbol,
    pub span: Span,
    /// The compatible integer type; `None` while the enumeration is incomplete.
    pub underlying: Option<Type>,
    /// C23 `enum e : type`.
    pub is_fixed: bool,
    pub enumerators: Vec<EnumeratorId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    pub name: Symbol,
    pub ty: Type,
    pub owner: EnumId,
    pub value: i128,
}
