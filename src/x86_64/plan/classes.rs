//! Where values of each type can live.

use crate::ir::{Ty, Types};
use crate::x86_64::machine::{RegSet, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A pointer, or an integer of up to 64 bits. The bits above its width hold anything.
    Integer,
    /// `float` or `double`, in the low end of an SSE register.
    Float,
    /// Anything else stays in its slot between instructions, laid out as in memory: wider integers, the other
    /// floating types, vectors and structs.
    Memory,
}

impl Class {
    #[inline]
    pub fn of(ty: Ty) -> Class {
        match ty {
            Ty::PTR => Class::Integer,
            _ if ty.int_bits().is_some_and(|bits| bits <= 64) => Class::Integer,
            Ty::FLOAT | Ty::DOUBLE => Class::Float,
            _ => Class::Memory,
        }
    }

    /// The registers that can be given to a value.
    #[inline]
    pub fn registers(self) -> RegSet {
        match self {
            Class::Integer => RegSet::INTEGER - RegSet::SCRATCH,
            Class::Float => RegSet::XMM - RegSet::SCRATCH,
            Class::Memory => RegSet::EMPTY,
        }
    }
}

/// The width of a scalar.
#[inline]
pub fn bits_of(ty: Ty) -> u32 {
    ty.scalar_bits().unwrap_or(0)
}

/// The operand size that holds a scalar.
#[inline]
pub fn size_of_scalar(ty: Ty) -> Size {
    match ty {
        Ty::PTR | Ty::I64 => Size::Quad,
        Ty::I32 => Size::Long,
        _ => Size::holding(bits_of(ty)),
    }
}

/// Whether the processor has instructions for exactly this type.
#[inline]
pub fn is_native(ty: Ty) -> bool {
    matches!(ty, Ty::PTR | Ty::I8 | Ty::I16 | Ty::I32 | Ty::I64 | Ty::FLOAT | Ty::DOUBLE)
}

pub fn is_wide_integer(ty: Ty) -> bool {
    ty.int_bits().is_some_and(|bits| bits > 64)
}

/// The element type of a vector, or a scalar's own type.
pub fn lane_type(types: &Types, ty: Ty) -> Ty {
    types.as_vector(ty).map_or(ty, |(element, _)| element)
}

/// How many bytes a value takes in its slot. A vector of `i1` has a byte for each lane there.
pub fn value_size(types: &Types, ty: Ty) -> u32 {
    types.as_vector(ty).map_or(types.size(ty), |(element, length)| types.size(element) * u64::from(length)) as u32
}

/// Slots of the memory class are whole SSE registers, so they can be copied in such pieces.
pub fn slot_size(types: &Types, ty: Ty) -> u32 {
    if Class::of(ty) == Class::Memory { value_size(types, ty).max(1).next_multiple_of(16) } else { 8 }
}
