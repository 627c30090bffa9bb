//! C types as a debugger sees them, with their typedef names and qualifiers.

use crate::ir::debug::{DebugLength, DebugMember, DebugType, DebugTypeId, TypeOrVoid};
use crate::lower::prelude::*;
use crate::types::{EnumId, Qualifiers, Signature, VlaId};
use gimli::{DwAte, DwTag};
use rustc_hash::FxHashMap;

/// Outermost first.
const QUALIFIERS: [(Qualifiers, DwTag); 3] = [
    (Qualifiers::CONST, gimli::DW_TAG_const_type),
    (Qualifiers::VOLATILE, gimli::DW_TAG_volatile_type),
    (Qualifiers::RESTRICT, gimli::DW_TAG_restrict_type),
];

#[derive(Default)]
pub struct Cache {
    described: FxHashMap<Type, DebugTypeId>,
    /// Records whose members are yet to be described. Those can lead back to the record, or on without end.
    unfinished: Vec<(DebugTypeId, RecordId)>,
    pub(super) lengths: FxHashMap<VlaId, DebugLength>,
}

impl Context<'_> {
    /// The description of the type of an object or a function.
    pub(super) fn debug_type(&mut self, ty: Type) -> DebugTypeId {
        let described = self.object_type(ty);
        while let Some((id, record)) = self.program.debug_types.unfinished.pop() {
            let described = self.debug_members(record);
            if let DebugType::Record { members, .. } = &mut self.debug_info().types[id.index()] {
                *members = described;
            }
        }
        described
    }

    /// Describes a type that no variable need have.
    pub(super) fn retain_debug_type(&mut self, ty: Type) {
        if !self.unit.types.is_void(ty) {
            let id = self.debug_type(ty);
            self.debug_info().retained.insert(id);
        }
    }

    fn type_or_void(&mut self, ty: Type) -> TypeOrVoid {
        (ty != Type::VOID).then(|| self.object_type(ty))
    }

    fn object_type(&mut self, ty: Type) -> DebugTypeId {
        if let Some(&known) = self.program.debug_types.described.get(&ty) {
            return known;
        }
        let description = self.spelled_type(ty);
        let (is_record, id) =
            (matches!(description, DebugType::Record { .. }), self.debug_info().add_type(description));
        let cache = &mut self.program.debug_types;
        cache.described.insert(ty, id);
        cache.unfinished.extend(self.unit.types.record(ty).filter(|_| is_record).map(|record| (id, record)));
        id
    }

    /// The outermost layer of a type as it was written: a qualifier, a typedef name, or else what it is.
    fn spelled_type(&mut self, ty: Type) -> DebugType {
        let types = &self.unit.types;
        let typedef = types.typedef(ty).map(|id| types[id]);
        let implied = match typedef {
            Some(typedef) => typedef.ty.qualifiers(),
            // C11 6.7.3p9: they belong to the elements.
            None if types.is_array(ty) => ty.qualifiers(),
            None => Qualifiers::empty(),
        };
        let outermost = QUALIFIERS.into_iter().find(|&(qualifier, _)| (ty.qualifiers() - implied).contains(qualifier));
        match (outermost, typedef) {
            (Some((qualifier, tag)), _) => {
                DebugType::Modified { tag, base: self.type_or_void(ty.unqualified().with(ty.qualifiers() - qualifier)) }
            }
            (_, Some(named)) => {
                DebugType::Typedef { name: named.name, span: named.span, base: self.type_or_void(named.ty) }
            }
            _ => self.unnamed_type(ty),
        }
    }

    fn unnamed_type(&mut self, ty: Type) -> DebugType {
        let (types, size) = (&self.unit.types, self.size_of(ty));
        match types.kind(ty) {
            TypeKind::Pointer(to) => {
                DebugType::Modified { tag: gimli::DW_TAG_pointer_type, base: self.type_or_void(to) }
            }
            TypeKind::NullPtr => DebugType::Modified { tag: gimli::DW_TAG_pointer_type, base: None },
            TypeKind::Atomic(value) => {
                DebugType::Modified { tag: gimli::DW_TAG_atomic_type, base: self.type_or_void(value) }
            }
            TypeKind::Array { .. } => self.array_type(ty),
            TypeKind::Vector { element, count } => DebugType::Array {
                element: self.object_type(element),
                lengths: vec![DebugLength::Fixed(count.into())],
                size,
                is_vector: true,
            },
            TypeKind::Record(id) => {
                let record = &types[id];
                let tag = if record.is_union() { gimli::DW_TAG_union_type } else { gimli::DW_TAG_structure_type };
                let size = record.is_complete.then_some(size);
                DebugType::Record { tag, name: record.tag, span: record.span, size, members: Vec::new() }
            }
            TypeKind::Enum(id) => self.enum_type(id),
            TypeKind::Function(signature) => self.function_type(&signature),
            _ => DebugType::Base { name: types.display(ty, self.spellings), size, encoding: self.encoding(ty) },
        }
    }

    fn encoding(&self, ty: Type) -> DwAte {
        let types = &self.unit.types;
        match (types.is_character(ty), types.is_signed(ty)) {
            _ if types.is_bool(ty) => gimli::DW_ATE_boolean,
            _ if types.is_float(ty) => gimli::DW_ATE_float,
            _ if types.element(ty).is_some_and(|part| types.is_float(part)) => gimli::DW_ATE_complex_float,
            // DWARF has no complex integers. This is the number that GCC gives them.
            _ if types.is_complex(ty) => gimli::DW_ATE_lo_user,
            (true, true) => gimli::DW_ATE_signed_char,
            (true, false) => gimli::DW_ATE_unsigned_char,
            (false, true) => gimli::DW_ATE_signed,
            (false, false) => gimli::DW_ATE_unsigned,
        }
    }

    /// An array of arrays is one type with several dimensions, as far as a typedef name.
    fn array_type(&mut self, ty: Type) -> DebugType {
        let (types, mut element, mut lengths) = (&self.unit.types, ty, Vec::new());
        while let (Some(length), Some(inner), None) =
            (types.array_length(element), types.element(element), types.typedef(element))
        {
            lengths.push(match length {
                Length::Fixed(length) => DebugLength::Fixed(length),
                Length::Variable(id) => {
                    self.program.debug_types.lengths.get(&id).copied().unwrap_or(DebugLength::Unknown)
                }
                Length::Unknown => DebugLength::Unknown,
            });
            element = inner;
        }
        DebugType::Array { element: self.object_type(element), lengths, size: self.size_of(ty), is_vector: false }
    }

    fn enum_type(&mut self, id: EnumId) -> DebugType {
        let (types, enumeration) = (&self.unit.types, &self.unit.types[id]);
        let underlying = enumeration.underlying.unwrap_or(Type::UNSIGNED_INT);
        DebugType::Enum {
            name: enumeration.tag,
            span: enumeration.span,
            base: self.object_type(underlying),
            size: self.size_of(underlying),
            signed: types.is_signed(underlying),
            enumerators: enumeration.enumerators.iter().map(|&id| (types[id].name, types[id].value)).collect(),
        }
    }

    fn function_type(&mut self, signature: &Signature) -> DebugType {
        let parameters = self.unit.types.parameters(signature);
        DebugType::Function {
            result: self.type_or_void(signature.result),
            parameters: parameters.iter().map(|&ty| self.object_type(ty)).collect(),
            variadic: signature.is_variadic(),
            prototyped: signature.has_prototype(),
        }
    }

    fn debug_members(&mut self, record: RecordId) -> Vec<DebugMember> {
        let fields = self.unit.types.fields(record).iter().filter(|field| !field.is_padding());
        let members = fields.map(|field| DebugMember {
            name: field.name,
            span: field.span,
            ty: self.object_type(field.ty),
            bit_offset: field.bit_offset,
            bit_size: field.bit_width.map_or_else(|| self.size_of(field.ty).wrapping_mul(8), u64::from),
            is_bit_field: field.bit_width.is_some(),
        });
        members.collect()
    }
}
