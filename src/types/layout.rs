//! Sizes, alignments and the placing of members, as the System V x86-64 and AAPCS64 documents lay them out.

use super::*;
use crate::source::{Span, Symbol};
use crate::target::Target;

/// Objects are smaller than this many bytes, so that an offset in bits fits in 64.
pub const MAX_OBJECT_SIZE: u64 = 1 << 61;

/// The widest object, in bytes, that `_Atomic` pads and aligns for the machine's atomic instructions.
const MAX_PROMOTED_ATOMIC_SIZE: u64 = 16;

/// A member as it was declared, before it has a place.
#[derive(Clone, Copy, Debug)]
pub struct MemberRequest {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    pub bit_width: Option<u8>,
    /// From `_Alignas` or `aligned`.
    pub align: Option<u32>,
    pub is_packed: bool,
}

/// What the attributes and pragmas in force ask of a whole record.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecordRequest {
    pub align: Option<u32>,
    pub is_packed: bool,
    /// From `#pragma pack`.
    pub max_member_align: Option<u32>,
}

impl Types {
    /// The size in bytes; `None` for an incomplete type or a variable length array.
    /// As in GNU C, `void` and functions have size 1.
    pub fn size_of(&self, ty: Type) -> Option<u64> {
        Some(match self.kind(ty) {
            TypeKind::Error | TypeKind::Void | TypeKind::Function(_) => 1,
            TypeKind::Pointer(_) | TypeKind::NullPtr => 8,
            TypeKind::Integer(_) | TypeKind::BitInt(_) | TypeKind::Enum(_) => {
                u64::from(self.integer(ty)?.bits).div_ceil(8).next_power_of_two()
            }
            TypeKind::Float(kind) => kind.size(),
            TypeKind::Complex(part) => 2 * self.size_of(part)?,
            TypeKind::Array { element, length: Length::Fixed(length) } => self.size_of(element)?.saturating_mul(length),
            TypeKind::Array { .. } => return None,
            TypeKind::Record(id) => return self[id].is_complete.then_some(self[id].size),
            TypeKind::Atomic(value) => match self.size_of(value)? {
                size @ ..=MAX_PROMOTED_ATOMIC_SIZE => size.next_power_of_two(),
                size => size,
            },
            TypeKind::Vector { element, count } => (self.size_of(element)? * u64::from(count)).next_power_of_two(),
        })
    }

    /// The alignment in bytes, with what an `aligned` attribute on a typedef says.
    pub fn align_of(&self, ty: Type) -> u32 {
        let entry = &self.entries[ty.index()];
        if entry.align_override != 0 {
            return 1 << (entry.align_override - 1);
        }
        let size = || self.size_of(ty).unwrap_or(1);
        match entry.kind {
            TypeKind::Pointer(_) => 8,
            TypeKind::Record(id) => self[id].align,
            TypeKind::Array { element, .. } | TypeKind::Complex(element) => self.align_of(element),
            TypeKind::Function(_) => 4,
            TypeKind::Atomic(value) if size() > MAX_PROMOTED_ATOMIC_SIZE => self.align_of(value),
            TypeKind::BitInt(_) if self.target == Target::X86_64 => size().min(8) as u32,
            TypeKind::Vector { .. } if self.target == Target::Aarch64 => size().min(16) as u32,
            _ => size() as u32,
        }
    }

    /// Places `members` and so completes the record. If it would be too large, its size is `MAX_OBJECT_SIZE`.
    pub fn complete_record(&mut self, id: RecordId, members: &[MemberRequest], request: RecordRequest) {
        let mut record = self[id].clone();
        (record.first_field, record.field_count) = (FieldId(self.fields.len() as u32), members.len() as u32);
        let (mut end, mut depth) = (0u128, 0);
        for member in members {
            let next = if record.is_union() { 0 } else { end };
            let (bit_offset, align) = match member.bit_width {
                Some(width) => self.place_bit_field(member, width, next, request),
                None => self.place_member(member, next, request),
            };
            let bits = member.bit_width.map_or(u128::from(self.size_of(member.ty).unwrap_or(0)) * 8, u128::from);
            end = end.max(bit_offset + bits);
            let &MemberRequest { name, span, ty, bit_width, .. } = member;
            let field = Field { name, span, ty, record: id, bit_offset: bit_offset as u64, bit_width, align };
            // On x86-64 an unnamed bit-field only takes up room; AAPCS64 lets it align the record too.
            if !field.is_padding() || self.target == Target::Aarch64 {
                record.natural_align = record.natural_align.max(align);
            }
            self.inherit_from_member(&mut record, ty);
            depth = depth.max(self.nesting(ty));
            self.fields.push(field);
        }
        record.align = record.natural_align.max(request.align.unwrap_or(1));
        record.size = end.div_ceil(8).next_multiple_of(record.align.into()).min(MAX_OBJECT_SIZE.into()) as u64;
        (record.is_complete, record.is_packed) = (true, request.is_packed);
        self.entries[record.ty.index()].depth = u16::try_from(depth + 1).unwrap_or(u16::MAX);
        self[id] = record;
    }

    /// The depth that a member adds to its record: a walk over members stops at a pointer.
    fn nesting(&self, member: Type) -> u32 {
        if self.is_pointer(member) { 0 } else { self.depth(member) }
    }

    fn inherit_from_member(&self, record: &mut Record, member: Type) {
        record.member_qualifiers |= member.qualifiers();
        record.has_flexible_array |= self.array_length(member) == Some(Length::Unknown);
        if let Some(inner) = self.record(self.base_element(member)) {
            record.member_qualifiers |= self[inner].member_qualifiers;
            record.has_flexible_array |= self[inner].has_flexible_array && !self.is_array(member);
        }
    }

    /// The bit offset and alignment of an ordinary member that may start at bit `next`.
    fn place_member(&self, member: &MemberRequest, next: u128, record: RecordRequest) -> (u128, u32) {
        let natural = if member.is_packed || record.is_packed { 1 } else { self.align_of(member.ty) };
        // `aligned` overrides `packed`, and `#pragma pack` overrides both.
        let align = natural.max(member.align.unwrap_or(1)).min(record.max_member_align.unwrap_or(u32::MAX));
        (next.next_multiple_of(u128::from(align) * 8), align)
    }

    /// A bit-field goes at the next free bit, unless it would then straddle a unit of its declared type.
    fn place_bit_field(&self, member: &MemberRequest, width: u8, next: u128, record: RecordRequest) -> (u128, u32) {
        let type_align = self.align_of(member.ty);
        if width == 0 {
            let align = type_align.max(member.align.unwrap_or(1));
            return (next.next_multiple_of(u128::from(align) * 8), align);
        }
        let is_packed = member.is_packed || record.is_packed;
        let limit = record.max_member_align;
        let natural = if is_packed && limit.is_none() { 1 } else { type_align };
        let align = natural.max(member.align.unwrap_or(1)).min(limit.unwrap_or(u32::MAX));
        let (unit_align, unit_size) = (u128::from(align) * 8, u128::from(self.size_of(member.ty).unwrap_or(1)) * 8);
        let straddles = next % unit_align + u128::from(width) > unit_size;
        let offset = match member.align {
            _ if straddles && !is_packed && limit.is_none() => next.next_multiple_of(unit_align),
            Some(explicit) if explicit <= align => next.next_multiple_of(u128::from(explicit) * 8),
            _ => next,
        };
        (offset, align)
    }
}
