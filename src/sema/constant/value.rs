//! The values of constant expressions. They point into no arena, and their types are kept elsewhere.

use std::sync::Arc;

use crate::sema::tree::Run;
use crate::sema::{GlobalId, LabelId, LocalId, StringId};
use crate::types::FieldId;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Sign- or zero-extended, as its type says. A null pointer, or one made from an integer, is one too.
    Integer(i128),
    /// The bits, in the format of its type.
    Float(u128),
    /// A pointer, or an integer as wide as one.
    Address(Address),
    /// GNU `&&first - &&second`, in the function that holds it.
    LabelDifference(LabelId, LabelId),
    Aggregate(Arc<Aggregate>),
}

/// C11 6.6p9: a place that the linker knows, plus some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Global(GlobalId),
    String(StringId),
    /// A label, and the function it is in.
    Label(GlobalId, LabelId),
    /// Only while evaluating: no finished value holds one.
    Local(LocalId),
}

/// Whatever is not listed is zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Aggregate {
    /// The leading elements of an array of integers, in little-endian order. Never longer than the array, unless
    /// that is a flexible array member.
    Bytes(Vec<u8>),
    /// An array or a vector. Sorted, and no two overlap.
    Elements(Vec<Run<Value>>),
    /// A record, in member order. A union lists at most one. A bit-field's value is cut to its width.
    Fields(Vec<(FieldId, Value)>),
    /// The real and imaginary parts.
    Complex(Value, Value),
}

impl Value {
    pub(in crate::sema) fn aggregate(aggregate: Aggregate) -> Value {
        Value::Aggregate(Arc::new(aggregate))
    }

    pub(super) fn complex(real: Value, imaginary: Value) -> Value {
        Value::aggregate(Aggregate::Complex(real, imaginary))
    }

    pub(super) fn of_bool(truth: bool) -> Value {
        Value::Integer(truth.into())
    }

    /// Whether it is more than the address of an automatic object.
    pub(super) fn outlives_function(&self) -> bool {
        !matches!(self, Value::Address(Address { base: Base::Local(_), .. }))
    }

    /// The real and imaginary parts of a complex number.
    pub(super) fn parts(&self) -> Option<(Value, Value)> {
        match self {
            Value::Aggregate(aggregate) => match &**aggregate {
                Aggregate::Complex(real, imaginary) => Some((real.clone(), imaginary.clone())),
                _ => None,
            },
            _ => None,
        }
    }

    /// A pointer moved by some bytes.
    pub(super) fn offset_by(self, bytes: i64) -> Option<Value> {
        match self {
            Value::Integer(address) => Some(Value::Integer((address as u64).wrapping_add_signed(bytes).into())),
            Value::Address(Address { base, offset }) => {
                Some(Value::Address(Address { base, offset: offset.wrapping_add(bytes) }))
            }
            _ => None,
        }
    }
}
