//! The entries that describe types.

use super::entries::Builder;
use crate::ir::debug::{DebugLength, DebugMember, DebugType};
use gimli::DwTag;
use gimli::write::AttributeValue::{self, Sdata, Udata};
use gimli::write::UnitEntryId;

fn tag(ty: &DebugType) -> DwTag {
    match *ty {
        DebugType::Base { .. } => gimli::DW_TAG_base_type,
        DebugType::Modified { tag, .. } | DebugType::Record { tag, .. } => tag,
        DebugType::Typedef { .. } => gimli::DW_TAG_typedef,
        DebugType::Array { .. } => gimli::DW_TAG_array_type,
        DebugType::Enum { .. } => gimli::DW_TAG_enumeration_type,
        DebugType::Function { .. } => gimli::DW_TAG_subroutine_type,
    }
}

impl Builder<'_> {
    pub(super) fn describe_types(&mut self) {
        // Types can refer to each other in a circle, so all the entries are made before any is filled.
        let (root, types) = (self.dwarf.unit.root(), &self.unit.info.types);
        self.types = types.iter().map(|ty| self.add(root, tag(ty))).collect();
        for (index, ty) in types.iter().enumerate() {
            self.describe_type(self.types[index], ty);
        }
    }

    fn describe_type(&mut self, entry: UnitEntryId, ty: &DebugType) {
        match *ty {
            DebugType::Base { ref name, size, encoding } => {
                self.set(entry, gimli::DW_AT_name, AttributeValue::String(name.as_bytes().to_vec()));
                self.set(entry, gimli::DW_AT_byte_size, Udata(size));
                self.set(entry, gimli::DW_AT_encoding, AttributeValue::Encoding(encoding));
            }
            DebugType::Modified { base, .. } => self.set_type(entry, base),
            DebugType::Typedef { name, span, base } => {
                self.set_declaration(entry, name, span);
                self.set_type(entry, base);
            }
            DebugType::Array { element, ref lengths, is_vector, .. } => {
                self.set_type(entry, Some(element));
                self.set_flag(entry, gimli::DW_AT_GNU_vector, is_vector);
                for &length in lengths {
                    let dimension = self.add(entry, gimli::DW_TAG_subrange_type);
                    match length {
                        DebugLength::Fixed(length) => self.set(dimension, gimli::DW_AT_count, Udata(length)),
                        DebugLength::Variable(function, local) => {
                            self.variable_dimensions.entry((function, local)).or_default().push(dimension);
                        }
                        DebugLength::Unknown => {}
                    }
                }
            }
            DebugType::Record { name, span, size, ref members, .. } => {
                self.set_declaration(entry, name, span);
                self.set_flag(entry, gimli::DW_AT_declaration, size.is_none());
                size.into_iter().for_each(|size| self.set(entry, gimli::DW_AT_byte_size, Udata(size)));
                members.iter().for_each(|member| self.member(entry, member));
            }
            DebugType::Enum { name, span, base, size, signed, ref enumerators } => {
                self.set_declaration(entry, name, span);
                self.set_type(entry, Some(base));
                self.set(entry, gimli::DW_AT_byte_size, Udata(size));
                for &(name, value) in enumerators {
                    let enumerator = self.add(entry, gimli::DW_TAG_enumerator);
                    self.set_name(enumerator, name);
                    let value = if signed { Sdata(value as i64) } else { Udata(value as u64) };
                    self.set(enumerator, gimli::DW_AT_const_value, value);
                }
            }
            DebugType::Function { result, ref parameters, variadic, prototyped } => {
                self.set_type(entry, result);
                self.set_flag(entry, gimli::DW_AT_prototyped, prototyped);
                for &parameter in parameters {
                    let child = self.add(entry, gimli::DW_TAG_formal_parameter);
                    self.set_type(child, Some(parameter));
                }
                if variadic {
                    self.add(entry, gimli::DW_TAG_unspecified_parameters);
                }
            }
        }
    }

    fn member(&mut self, record: UnitEntryId, member: &DebugMember) {
        let entry = self.add(record, gimli::DW_TAG_member);
        self.set_declaration(entry, member.name, member.span);
        self.set_type(entry, Some(member.ty));
        if member.is_bit_field {
            self.set(entry, gimli::DW_AT_bit_size, Udata(member.bit_size));
            self.set(entry, gimli::DW_AT_data_bit_offset, Udata(member.bit_offset));
        } else {
            self.set(entry, gimli::DW_AT_data_member_location, Udata(member.bit_offset / 8));
        }
    }
}
