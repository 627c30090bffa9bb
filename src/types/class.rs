//! The broad class of a type, which is part of its id.

use super::{IntegerKind, TypeKind};

/// A [`TypeKind`] without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Error,
    Void,
    NullPtr,
    /// A standard integer type that ranks below `int`, and so is promoted (C11 6.3.1.1p2).
    NarrowInteger,
    /// Any other standard integer type.
    Integer,
    BitInt,
    Enum,
    Float,
    Complex,
    Pointer,
    Array,
    Function,
    Record,
    Atomic,
    Vector,
    /// No type has it. It fills the last pattern of the bits, so that reading them takes no test.
    Unused,
}

impl Class {
    /// How many bits of a type's id it takes.
    pub(super) const BITS: u32 = 4;

    /// The class in the low bits of `bits`. The match compiles to nothing.
    #[inline]
    pub(super) fn from_bits(bits: u32) -> Class {
        use Class::*;
        match bits & ((1 << Class::BITS) - 1) {
            0 => Error,
            1 => Void,
            2 => NullPtr,
            3 => NarrowInteger,
            4 => Integer,
            5 => BitInt,
            6 => Enum,
            7 => Float,
            8 => Complex,
            9 => Pointer,
            10 => Array,
            11 => Function,
            12 => Record,
            13 => Atomic,
            14 => Vector,
            _ => Unused,
        }
    }
}

impl TypeKind {
    pub(super) const fn class(self) -> Class {
        match self {
            TypeKind::Error => Class::Error,
            TypeKind::Void => Class::Void,
            TypeKind::NullPtr => Class::NullPtr,
            TypeKind::Integer(kind) if (kind as u8) < IntegerKind::Int as u8 => Class::NarrowInteger,
            TypeKind::Integer(_) => Class::Integer,
            TypeKind::BitInt(_) => Class::BitInt,
            TypeKind::Enum(_) => Class::Enum,
            TypeKind::Float(_) => Class::Float,
            TypeKind::Complex(_) => Class::Complex,
            TypeKind::Pointer(_) => Class::Pointer,
            TypeKind::Array { .. } => Class::Array,
            TypeKind::Function(_) => Class::Function,
            TypeKind::Record(_) => Class::Record,
            TypeKind::Atomic(_) => Class::Atomic,
            TypeKind::Vector { .. } => Class::Vector,
        }
    }
}
