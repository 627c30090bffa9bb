//! Constants: the initialisers of globals, and operands too large to sit in a `Value`.

use super::{BinaryOp, BlockId, CastOp, GlobalId, Ty};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// Sign-extended from the width of its type.
    Int(Ty, i128),
    /// The bits of a float.
    Float(Ty, u128),
    /// `null`, or the `zeroinitializer` of an array, vector or struct.
    Zero(Ty),
    Undef(Ty),
    Poison(Ty),
    Global(GlobalId),
    /// GNU C's `&&label`: a block of a function.
    BlockAddress(GlobalId, BlockId),
    Gep(Box<ConstantGep>),
    /// `ptrtoint`, `inttoptr`, `trunc` or `bitcast`: the casts that every LLVM allows in a constant.
    Cast(CastOp, Box<Constant>, Ty),
    /// `add` or `sub` of integers made from addresses, such as the distance between two labels.
    Binary(BinaryOp, Box<[Constant; 2]>),
    /// An array, vector or struct, member by member.
    Aggregate(Ty, Box<[Constant]>),
    /// An array of integers or floats of 1, 2, 4 or 8 bytes, as its little-endian image. Strings are these.
    Data(Ty, Box<[u8]>),
}

/// A constant address, with its typed path for printing and the byte offset that the path comes to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstantGep {
    pub base: Constant,
    pub source: Ty,
    pub indices: Box<[(Ty, i64)]>,
    pub inbounds: bool,
    pub offset: i64,
}

impl Constant {
    pub fn ty(&self) -> Ty {
        use Constant::*;
        match self {
            Int(ty, _) | Float(ty, _) | Zero(ty) | Undef(ty) | Poison(ty) => *ty,
            Cast(_, _, ty) | Aggregate(ty, _) | Data(ty, _) => *ty,
            Global(_) | BlockAddress(..) | Gep(_) => Ty::PTR,
            Binary(_, operands) => operands[0].ty(),
        }
    }

    /// Whether every bit is plainly zero. An `Aggregate` of zeros is not recognised: it is made a `Zero` instead.
    pub fn is_zero(&self) -> bool {
        match self {
            Constant::Zero(_) | Constant::Int(_, 0) | Constant::Float(_, 0) => true,
            Constant::Data(_, image) => image.iter().all(|&byte| byte == 0),
            _ => false,
        }
    }

    /// The global and byte offset that this address comes to.
    pub fn as_address(&self) -> Option<(GlobalId, i64)> {
        match self {
            Constant::Global(global) => Some((*global, 0)),
            Constant::Gep(gep) => gep.base.as_address().map(|(global, start)| (global, start.wrapping_add(gep.offset))),
            _ => None,
        }
    }

    /// Visits this constant and all that it is made of.
    pub fn walk(&self, visit: &mut impl FnMut(&Constant)) {
        visit(self);
        match self {
            Constant::Gep(gep) => gep.base.walk(visit),
            Constant::Cast(_, operand, _) => operand.walk(visit),
            Constant::Binary(_, operands) => operands.iter().for_each(|operand| operand.walk(visit)),
            Constant::Aggregate(_, members) => members.iter().for_each(|member| member.walk(visit)),
            _ => {}
        }
    }
}

/// Reads the low `bits` of `value` as a signed number.
#[inline]
pub fn sign_extend(value: i128, bits: u32) -> i128 {
    let spare = 128u32.saturating_sub(bits);
    value << spare >> spare
}

/// Reads the low `bits` of `value` as an unsigned number.
#[inline]
pub fn zero_extend(value: i128, bits: u32) -> u128 {
    let spare = 128u32.saturating_sub(bits);
    (value as u128) << spare >> spare
}
