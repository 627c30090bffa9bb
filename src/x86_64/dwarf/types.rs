//! The entries that describe types.

use super::Writer;
use super::entries::Value::{self, Absent, Signed, Unsigned};
use super::entries::type_attribute;
use crate::ir::debug::{DebugLength, DebugMember, DebugType};
use gimli::constants::*;

impl Writer<'_> {
    /// Gives the offset of each type's entry.
    pub(super) fn describe_types(&mut self) -> Vec<usize> {
        let types = &self.unit.info.types;
        let describe = |ty| {
            let offset = self.entries.offset();
            self.describe_type(ty);
            offset
        };
        types.iter().map(describe).collect()
    }

    fn describe_type(&mut self, ty: &DebugType) {
        match *ty {
            DebugType::Base { ref name, size, encoding } => {
                let (name, encoding) = (Value::Text(name.as_bytes()), Unsigned(encoding.0.into()));
                let attributes = [(DW_AT_name, name), (DW_AT_byte_size, Unsigned(size)), (DW_AT_encoding, encoding)];
                self.entries.leaf(DW_TAG_base_type, &attributes);
            }
            DebugType::Modified { tag, base } => self.entries.leaf(tag, &[type_attribute(base)]),
            DebugType::Typedef { name, span, base } => {
                let [name, file, line] = self.declaration(name, span);
                self.entries.leaf(DW_TAG_typedef, &[name, file, line, type_attribute(base)]);
            }
            DebugType::Array { element, ref lengths, is_vector, .. } => {
                let attributes = [type_attribute(element), (DW_AT_GNU_vector, Value::flag(is_vector))];
                self.entries.open(DW_TAG_array_type, true, &attributes);
                lengths.iter().for_each(|&length| self.dimension(length));
                self.entries.close(true);
            }
            DebugType::Record { tag, name, span, size, ref members } => {
                let [name, file, line] = self.declaration(name, span);
                let size = size.map_or((DW_AT_declaration, Value::Flag), |size| (DW_AT_byte_size, Unsigned(size)));
                self.entries.open(tag, !members.is_empty(), &[name, file, line, size]);
                members.iter().for_each(|member| self.member(member));
                self.entries.close(!members.is_empty());
            }
            DebugType::Enum { name, span, base, size, signed, ref enumerators } => {
                let [name, file, line] = self.declaration(name, span);
                let attributes = [name, file, line, type_attribute(base), (DW_AT_byte_size, Unsigned(size))];
                self.entries.open(DW_TAG_enumeration_type, !enumerators.is_empty(), &attributes);
                for &(name, value) in enumerators {
                    let value = if signed { Signed(value as i64) } else { Unsigned(value as u64) };
                    self.entries.leaf(DW_TAG_enumerator, &[self.name(name), (DW_AT_const_value, value)]);
                }
                self.entries.close(!enumerators.is_empty());
            }
            DebugType::Function { result, ref parameters, variadic, prototyped } => {
                let has_children = variadic || !parameters.is_empty();
                let attributes = [type_attribute(result), (DW_AT_prototyped, Value::flag(prototyped))];
                self.entries.open(DW_TAG_subroutine_type, has_children, &attributes);
                parameters.iter().for_each(|&ty| self.entries.leaf(DW_TAG_formal_parameter, &[type_attribute(ty)]));
                if variadic {
                    self.entries.leaf(DW_TAG_unspecified_parameters, &[]);
                }
                self.entries.close(has_children);
            }
        }
    }

    fn dimension(&mut self, length: DebugLength) {
        let count = match length {
            DebugLength::Fixed(length) => Unsigned(length),
            DebugLength::Variable(function, local) => {
                self.lengths.get(&(function, local)).map_or(Absent, |&offset| Value::Entry(offset))
            }
            DebugLength::Unknown => Absent,
        };
        self.entries.leaf(DW_TAG_subrange_type, &[(DW_AT_count, count)]);
    }

    fn member(&mut self, member: &DebugMember) {
        let [name, file, line] = self.declaration(member.name, member.span);
        let (size, place) = match member.is_bit_field {
            true => (Unsigned(member.bit_size), (DW_AT_data_bit_offset, Unsigned(member.bit_offset))),
            false => (Absent, (DW_AT_data_member_location, Unsigned(member.bit_offset / 8))),
        };
        self.entries.leaf(DW_TAG_member, &[name, file, line, type_attribute(member.ty), (DW_AT_bit_size, size), place]);
    }
}
