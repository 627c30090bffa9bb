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

    /// The integer in place, if its type is common, and it is small and within that type's signed range.
    #[inline]
    pub(super) fn small_int(ty: Ty, value: i128) -> Option<Value> {
        let (bits, value) = (ty.index() as u32, i32::try_from(value).ok()?);
        let type_code = bits.trailing_zeros().saturating_sub(2) % 8;
        let spare = 32 - bits.clamp(1, SMALL_BITS);
        let is_small = (SMALL_TYPES[type_code as usize] == ty) & (value << spare >> spare == value);
        is_small.then(|| Value::small(type_code, value))
    }

    pub fn parameter(index: u32) -> Value {
        Value(1 << INDEX_BITS | index)
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        // Instructions and small integers are by far the commonest, and a test for each beats a jump through a table.
        if let Some(inst) = self.as_inst() {
            return ValueKind::Inst(inst);
        }
        if self.0 >= SMALL {
            let (ty, spare) = (SMALL_TYPES[(self.0 >> SMALL_BITS & 7) as usize], 32 - SMALL_BITS);
            return ValueKind::SmallInt(ty, (self.0 << spare) as i32 >> spare);
        }
        let index = self.0 & ((1 << INDEX_BITS) - 1);
        match self.0 >> INDEX_BITS {
            1 => ValueKind::Parameter(index),
            2 => ValueKind::Global(GlobalId(index)),
            _ => ValueKind::Constant(ConstantId(index)),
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
        (self.0 >> INDEX_BITS == 2).then_some(GlobalId(self.0 & ((1 << INDEX_BITS) - 1)))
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
