//! Values that are known while compiling: operations on constants, and the contents of constant variables.

use super::conditions::is_non_null;
use super::effects::is_final;
use super::pointers::split_offset;
use crate::ir::*;

/// The value of an operation of type `ty` on constants.
///
/// An undefined result, or a NaN, is left for the machine to compute, so that it is what `-O0` gives.
#[inline]
pub fn evaluate(body: &mut Body, module: &Module, op: Op, ty: Ty) -> Option<Value> {
    // Constants are held in 128 bits.
    let fits = |value: Value| value.is_constant() && body.type_of(value).scalar_bits().is_some_and(|bits| bits <= 128);
    let result = match op {
        Op::Binary { op, left, right, .. } if fits(left) && fits(right) => fold::binary(body, op, left, right)?,
        Op::Cast { op, operand } if fits(operand) => fold::cast(body, op, operand, ty)?,
        Op::FNeg { operand } => return fold::fneg(body, operand),
        Op::ICmp { predicate, left, right } => return compare(body, module, predicate, left, right).map(Value::from),
        Op::FCmp { predicate, left, right } => return fold::fcmp(body, predicate, left, right).map(Value::from),
        _ => return None,
    };
    let is_nan = fold::fcmp(body, FloatPredicate::Uno, result, result) == Some(true);
    (!is_nan && !body.is_undefined(result)).then_some(result)
}

/// The outcome of comparing two constants, or an address with null.
#[inline]
pub fn compare(body: &Body, module: &Module, predicate: IntPredicate, left: Value, right: Value) -> Option<bool> {
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    if is_equality && right == Value::NULL && is_non_null(body, module, left) {
        return Some(predicate == IntPredicate::Ne);
    }
    fold::icmp(body, predicate, left, right)
}

/// The block that a branch or switch goes to when its operand is `value`, if that is a number.
pub fn destination(body: &Body, terminator: Op, value: Value) -> Option<BlockId> {
    let number = body.as_int(value)?;
    match terminator {
        Op::CondBr { if_true, if_false, .. } => Some(if number != 0 { if_true } else { if_false }),
        Op::Switch { default, cases, .. } => {
            Some(body.tables[cases.index()].iter().find(|case| case.0 == value).map_or(default, |case| case.1))
        }
        _ => None,
    }
}

/// The scalar of type `ty` at `address`, if that is in a constant variable.
pub fn load(body: &mut Body, module: &Module, address: Value, ty: Ty) -> Option<Value> {
    let (base, offset) = split_offset(body, &module.types, address);
    let global = &module[base.as_global()?];
    let variable = global.as_variable().filter(|variable| variable.constant && is_final(global) && !ty.is_derived())?;
    let scalar = read(&module.types, variable.initializer.as_ref()?, offset.try_into().ok()?, ty)?;
    Some(body.constant(scalar))
}

/// The scalar of type `ty` that starts `offset` bytes into `whole`, if it lies within one member or one run of data.
fn read(types: &Types, whole: &Constant, offset: u64, ty: Ty) -> Option<Constant> {
    let size = types.store_size(ty);
    if offset + size > types.store_size(whole.ty()) {
        return None;
    }
    match whole {
        Constant::Zero(_) => Some(Constant::Zero(ty)),
        Constant::Aggregate(aggregate, members) => {
            let (index, start) = types.member_at(*aggregate, offset)?;
            read(types, members.get(index as usize)?, offset - start, ty)
        }
        Constant::Data(_, bytes) if size <= 16 => {
            let bytes = bytes.get(offset as usize..(offset + size) as usize)?;
            from_bits(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)), ty)
        }
        Constant::Int(_, bits) if offset + size <= 16 => from_bits((*bits >> (8 * offset)) as u128, ty),
        Constant::Float(own, _) if *own == ty => Some(whole.clone()),
        _ => (ty == Ty::PTR && whole.as_address().is_some()).then(|| whole.clone()),
    }
}

/// The scalar of type `ty` with the low bits of `bits`. The only such pointer is null.
pub fn from_bits(bits: u128, ty: Ty) -> Option<Constant> {
    let bits = zero_extend(bits as i128, ty.scalar_bits().filter(|&width| width <= 128)?);
    match ty {
        Ty::PTR => (bits == 0).then_some(Constant::Zero(ty)),
        // Not every pattern of bits is an x87 number.
        Ty::X86_FP80 if bits != 0 => None,
        _ if ty.is_float() => Some(Constant::Float(ty, bits)),
        _ => Some(Constant::Int(ty, bits as i128)),
    }
}
