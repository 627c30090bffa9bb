//! Operands, packed into 32 bits.

use super::{GlobalId, InstId, Ty};

id! {
    /// An entry in a body's pool of constants.
    ConstantId
}

/// An operand. Constants are canonical, so within a body two values are the same exactly when they are equal.
///
/// The top bit marks a small integer held in place: three bits of type, then 28 of signed value.
/// Otherwise two bits of tag precede an index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Inst(InstId),
    Parameter(u32),
    /// The address of a function or variable.
    Global(GlobalId),
    /// A sign-extended integer, so `i1 true` is -1. Also the null pointer, as a zero of type `ptr`.
    SmallInt(Ty, i32),
    Constant(ConstantId),
}

const SMALL: u32 = 1 << 31;
const SMALL_BITS: u32 = 28;
const SMALL_TYPES: [Ty; 8] = [Ty::I1, Ty::I8, Ty::I16, Ty::I32, Ty::I64, Ty::I128, Ty::PTR, Ty::VOID];
const INDEX_BITS: u32 = 29;

impl Value {
    pub const FALSE: Value = Value::small(0, 0);
    pub const TRUE: Value = Value::small(0, -1);
    pub const NULL: Value = Value::small(6, 0);

    const fn small(type_code: u32, value: i32) -> Value {
        Value(SMALL | type_code << SMALL_BITS | value as u32 & ((1 << SMALL_BITS) - 1))
    }

    /// The integer in place, if its type is common and it is small. `value` is already sign-extended.
    pub(super) fn small_int(ty: Ty, value: i128) -> Option<Value> {
        let type_code = match ty {
            Ty::I1 => 0,
            Ty::I8 => 1,
            Ty::I16 => 2,
            Ty::I32 => 3,
            Ty::I64 => 4,
            Ty::I128 => 5,
            _ => return None,
        };
        let limit = 1 << (SMALL_BITS - 1);
        (-limit..limit).contains(&value).then(|| Value::small(type_code, value as i32))
    }

    pub fn parameter(index: u32) -> Value {
        Value(1 << INDEX_BITS | index)
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        let index = self.0 & ((1 << INDEX_BITS) - 1);
        match self.0 >> INDEX_BITS {
            0 => ValueKind::Inst(InstId(index)),
            1 => ValueKind::Parameter(index),
            2 => ValueKind::Global(GlobalId(index)),
            3 => ValueKind::Constant(ConstantId(index)),
            _ => {
                let spare = 32 - SMALL_BITS;
                ValueKind::SmallInt(SMALL_TYPES[(self.0 >> SMALL_BITS & 7) as usize], (self.0 << spare) as i32 >> spare)
            }
        }
    }

    #[inline]
    pub fn as_inst(self) -> Option<InstId> {
        (self.0 >> INDEX_BITS == 0).then_some(InstId(self.0))
    }

    #[inline]
    pub fn as_parameter(self) -> Option<u32> {
        (self.0 >> INDEX_BITS == 1).then_some(self.0 & ((1 << INDEX_BITS) - 1))
    }

    #[inline]
    pub fn as_global(self) -> Option<GlobalId> {
        match self.kind() {
            ValueKind::Global(global) => Some(global),
            _ => None,
        }
    }

    /// Whether this is neither an instruction nor a parameter.
    #[inline]
    pub fn is_constant(self) -> bool {
        self.0 >> INDEX_BITS >= 2
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        if truth { Value::TRUE } else { Value::FALSE }
    }
}

impl From<InstId> for Value {
    fn from(inst: InstId) -> Value {
        Value(inst.0)
    }
}

impl From<GlobalId> for Value {
    fn from(global: GlobalId) -> Value {
        Value(2 << INDEX_BITS | global.0)
    }
}

impl From<ConstantId> for Value {
    fn from(constant: ConstantId) -> Value {
        Value(3 << INDEX_BITS | constant.0)
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(formatter)
    }
}
