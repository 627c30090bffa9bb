//! C types to IR types. A type has two forms: `_Bool` is `i1` as a value and `i8` in memory.

mod record;

pub use record::{BitField, Member};

use super::prelude::*;
use crate::types::FloatKind;
use rustc_hash::FxHashSet;

/// What lowering needs to know of a type at every load and store.
#[derive(Clone, Copy, Debug)]
pub struct Lowered {
    pub value: Ty,
    pub memory: Ty,
    pub align: Align,
    pub class: Class,
    pub signed: bool,
    pub atomic: bool,
    /// A scalar that one ordinary load or store moves as it is.
    pub is_plain: bool,
    /// False for a type that has not been lowered, or that may yet be completed.
    is_final: bool,
}

impl Lowered {
    fn new(class: Class, ty: Ty, align: Align) -> Lowered {
        Lowered { value: ty, memory: ty, align, class, signed: false, atomic: false, is_plain: false, is_final: false }
    }
}

/// How an expression's value is held while it is being computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// In one IR value. Vectors and `void` count as scalars.
    Scalar,
    /// In two.
    Complex,
    /// In memory.
    Aggregate,
}

#[derive(Default)]
pub struct Cache {
    /// By `Type::index`.
    lowered: Vec<Lowered>,
    /// By `FieldId`, for the records that have been lowered.
    members: Vec<Option<Member>>,
    struct_names: FxHashSet<Box<str>>,
    renamed_structs: u32,
}

impl Context<'_> {
    #[inline(always)]
    pub fn lower(&mut self, ty: Type) -> Lowered {
        if !self.program.types.lowered.get(ty.index()).is_some_and(|lowered| lowered.is_final) {
            self.lower_afresh(ty);
        }
        self.program.types.lowered[ty.index()]
    }

    #[inline]
    pub fn value_type(&mut self, ty: Type) -> Ty {
        self.lower(ty).value
    }

    #[inline]
    pub fn memory_type(&mut self, ty: Type) -> Ty {
        self.lower(ty).memory
    }

    #[inline]
    pub fn ir_types(&self) -> &ir::Types {
        &self.program.module.types
    }

    #[inline]
    pub fn ir_types_mut(&mut self) -> &mut ir::Types {
        &mut self.program.module.types
    }

    pub fn target(&self) -> Target {
        self.unit.dialect.target
    }

    /// The size of a type, or zero if that is not a constant.
    pub fn size_of(&self, ty: Type) -> u64 {
        self.unit.types.size_of(ty).unwrap_or(0)
    }

    /// The alignment of a variable: `explicit` if it asks for one.
    #[inline]
    pub fn variable_align(&mut self, ty: Type, explicit: Option<u32>) -> Align {
        match (explicit, self.lower(ty)) {
            (Some(bytes), _) => Align::from_bytes(bytes.into()),
            (None, Lowered { align, class: Class::Aggregate, .. }) if self.is_large_array(ty) => {
                align.max(Align::from_bytes(16))
            }
            (None, Lowered { align, .. }) => align,
        }
    }

    /// The x86-64 psABI (3.1.2) gives array variables of 16 bytes or more an alignment of 16.
    fn is_large_array(&self, ty: Type) -> bool {
        let types = &self.unit.types;
        types.is_array(ty)
            && self.target() == Target::X86_64
            && (self.size_of(ty) >= 16 || types.is_variable_length_array(ty))
    }

    pub fn bytes_type(&mut self, count: u64) -> Ty {
        if count == 1 { Ty::I8 } else { self.ir_types_mut().array(Ty::I8, count) }
    }

    pub fn float_type(&self, kind: FloatKind) -> Ty {
        match kind {
            FloatKind::Float16 => Ty::HALF,
            FloatKind::Float => Ty::FLOAT,
            FloatKind::Double => Ty::DOUBLE,
            FloatKind::LongDouble if self.target().long_double_is_x87() => Ty::X86_FP80,
            FloatKind::LongDouble | FloatKind::Float128 => Ty::FP128,
        }
    }

    #[cold]
    fn lower_afresh(&mut self, ty: Type) {
        let types = &self.unit.types;
        let (plain, align) = (types.plain(ty), Align::from_bytes(types.align_of(ty).into()));
        let lowered = if plain.index() == ty.index() { self.lower_plain(ty, align) } else { self.lower(plain) };
        let is_plain = lowered.class == Class::Scalar && lowered.value == lowered.memory && !lowered.atomic;
        let is_final = !matches!(types.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_)) || !types.is_incomplete(ty);
        let table = &mut self.program.types.lowered;
        if table.len() <= ty.index() {
            table.resize(types.count(), Lowered::new(Class::Scalar, Ty::VOID, Align::ONE));
        }
        table[ty.index()] = Lowered { align, is_plain: is_plain && plain != Type::NULLPTR, is_final, ..lowered };
    }

    fn lower_plain(&mut self, ty: Type, align: Align) -> Lowered {
        let types = &self.unit.types;
        let of = |class, ty| Lowered::new(class, ty, align);
        match types.kind(ty) {
            TypeKind::Void | TypeKind::Error => Lowered { memory: Ty::I8, ..of(Class::Scalar, Ty::VOID) },
            // As in GNU C, arithmetic on a pointer to a function counts bytes.
            TypeKind::Function(_) => of(Class::Scalar, Ty::I8),
            TypeKind::Pointer(_) | TypeKind::NullPtr => of(Class::Scalar, Ty::PTR),
            TypeKind::Integer(_) | TypeKind::BitInt(_) | TypeKind::Enum(_) => match types.integer(ty) {
                Some(format) => Lowered {
                    memory: Ty::int(u32::from(format.bits).next_power_of_two().max(8)),
                    signed: format.signed,
                    ..of(Class::Scalar, Ty::int(format.bits.into()))
                },
                None => of(Class::Scalar, Ty::I32),
            },
            TypeKind::Float(kind) => of(Class::Scalar, self.float_type(kind)),
            TypeKind::Complex(part) => {
                let part = self.lower(part);
                let pair = self.ir_types_mut().unnamed_struct(&[part.memory; 2], false);
                Lowered { signed: part.signed, ..of(Class::Complex, pair) }
            }
            TypeKind::Vector { element, count } => {
                let element = self.lower(element);
                let vector = self.ir_types_mut().vector(element.value, count);
                Lowered { signed: element.signed, ..of(Class::Scalar, vector) }
            }
            TypeKind::Array { element, length } => {
                let element = self.memory_type(element);
                // A variable length array is reached through a pointer to its innermost fixed-size element.
                let array = match length {
                    _ if types.is_variable_length_array(ty) => element,
                    Length::Fixed(length) => self.ir_types_mut().array(element, length),
                    _ => self.ir_types_mut().array(element, 0),
                };
                of(Class::Aggregate, array)
            }
            TypeKind::Record(id) if types[id].is_complete => of(Class::Aggregate, self.lower_record(id)),
            TypeKind::Record(_) => of(Class::Aggregate, Ty::I8),
            TypeKind::Atomic(value) => {
                let mut lowered = Lowered { align, atomic: true, ..self.lower(value) };
                if let padding @ 1.. = self.size_of(ty) - self.size_of(value) {
                    let padding = self.ir_types_mut().array(Ty::I8, padding);
                    lowered.memory = self.ir_types_mut().unnamed_struct(&[lowered.memory, padding], false);
                }
                lowered
            }
        }
    }
}
