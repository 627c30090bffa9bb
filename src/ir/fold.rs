//! Constant folding: the value of an operation on constant scalars.
//!
//! Each function gives `None` unless its operands are numbers. An operation with no defined result, such as a
//! division by zero or a shift past the width, gives poison.

use super::{BinaryOp, Body, CastOp, Constant, FloatPredicate, IntPredicate, Ty, Value, ValueKind, zero_extend};
use rustc_apfloat::ieee::{Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Status};
use std::cmp::Ordering;

/// Evaluates `$code` with `$format` standing for the software float type of `$ty`.
macro_rules! with_format {
    ($ty:expr, $format:ident => $code:expr) => {
        with_format!($ty, $format, $code, HALF Half, FLOAT Single, DOUBLE Double, X86_FP80 X87DoubleExtended)
    };
    ($ty:expr, $format:ident, $code:expr, $($name:ident $float:ty),*) => {
        match $ty {
            $(Ty::$name => {
                type $format = $float;
                $code
            })*
            _ => {
                type $format = Quad;
                $code
            }
        }
    };
}

/// The bits of a floating constant.
pub fn as_float(body: &Body, value: Value) -> Option<u128> {
    match value.kind() {
        ValueKind::Constant(constant) => match body[constant] {
            Constant::Float(_, bits) => Some(bits),
            _ => None,
        },
        _ => None,
    }
}

/// The constant of a floating type that is nearest to `value`.
pub fn float(body: &mut Body, ty: Ty, value: f64) -> Value {
    body.constant(Constant::Float(ty, convert_float(value.to_bits().into(), Ty::DOUBLE, ty)))
}

/// The bits of the least positive number of a floating type that is not subnormal.
pub fn smallest_normal(ty: Ty) -> u128 {
    with_format!(ty, F => F::smallest_normalized().to_bits())
}

fn convert_float(bits: u128, from: Ty, to: Ty) -> u128 {
    with_format!(from, F => with_format!(to, T => {
        let converted: T = F::from_bits(bits).convert(&mut false).value;
        converted.to_bits()
    }))
}

pub fn binary(body: &mut Body, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let ty = body.type_of(left);
    if let Some(bits) = ty.int_bits() {
        return Some(match integer_binary(op, body.as_int(left)?, body.as_int(right)?, bits) {
            Some(value) => body.int(ty, value),
            None => body.constant(Constant::Poison(ty)),
        });
    }
    let (left, right) = (as_float(body, left)?, as_float(body, right)?);
    let bits = with_format!(ty, F => float_binary(op, F::from_bits(left), F::from_bits(right))?.to_bits());
    Some(body.constant(Constant::Float(ty, bits)))
}

/// The result on sign-extended integers of width `bits`, if there is one. Only its low `bits` count.
pub fn integer_binary(op: BinaryOp, left: i128, right: i128, bits: u32) -> Option<i128> {
    let (unsigned_left, unsigned_right) = (zero_extend(left, bits), zero_extend(right, bits));
    let count = (unsigned_right < bits.min(128).into()).then_some(unsigned_right as u32);
    let overflows = right == -1 && left == -1 << (bits.min(128) - 1);
    Some(match op {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::SDiv => left.checked_div(right).filter(|_| !overflows)?,
        BinaryOp::SRem => left.checked_rem(right).filter(|_| !overflows)?,
        BinaryOp::UDiv => unsigned_left.checked_div(unsigned_right)? as i128,
        BinaryOp::URem => unsigned_left.checked_rem(unsigned_right)? as i128,
        BinaryOp::Shl => left << count?,
        BinaryOp::LShr => (unsigned_left >> count?) as i128,
        BinaryOp::AShr => left >> count?,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv => return None,
    })
}

fn float_binary<F: Float>(op: BinaryOp, left: F, right: F) -> Option<F> {
    match op {
        BinaryOp::FAdd => Some((left + right).value),
        BinaryOp::FSub => Some((left - right).value),
        BinaryOp::FMul => Some((left * right).value),
        BinaryOp::FDiv => Some((left / right).value),
        _ => None,
    }
}

pub fn fneg(body: &mut Body, operand: Value) -> Option<Value> {
    let (bits, ty) = (as_float(body, operand)?, body.type_of(operand));
    Some(body.constant(Constant::Float(ty, bits ^ 1 << (ty.scalar_bits()? - 1))))
}

pub fn icmp(body: &Body, predicate: IntPredicate, left: Value, right: Value) -> Option<bool> {
    use IntPredicate::*;
    let (left, right) = (body.as_int(left)?, body.as_int(right)?);
    // Sign extension keeps the unsigned order too.
    let order = if predicate.is_signed() { left.cmp(&right) } else { (left as u128).cmp(&(right as u128)) };
    Some(match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Slt | Ult => order.is_lt(),
        Sle | Ule => order.is_le(),
        Sgt | Ugt => order.is_gt(),
        Sge | Uge => order.is_ge(),
    })
}

pub fn fcmp(body: &Body, predicate: FloatPredicate, left: Value, right: Value) -> Option<bool> {
    use FloatPredicate::*;
    let (ty, left, right) = (body.type_of(left), as_float(body, left)?, as_float(body, right)?);
    Some(match with_format!(ty, F => F::from_bits(left).partial_cmp(&F::from_bits(right))) {
        None => matches!(predicate, Une | Uge | Uno),
        Some(Ordering::Less) => matches!(predicate, One | Une | Olt | Ole),
        Some(Ordering::Equal) => matches!(predicate, Oeq | Ole | Oge | Uge),
        Some(Ordering::Greater) => matches!(predicate, One | Une | Ogt | Oge | Uge),
    })
}

pub fn cast(body: &mut Body, op: CastOp, operand: Value, to: Ty) -> Option<Value> {
    let from = body.type_of(operand);
    // Constants are held in 128 bits.
    let (from_bits, to_bits) = (from.scalar_bits()?, to.scalar_bits().filter(|&bits| bits <= 128)?);
    let constant = if let Some(value) = body.as_int(operand) {
        let unsigned = zero_extend(value, from_bits);
        match op {
            CastOp::Trunc | CastOp::SExt => return Some(body.int(to, value)),
            CastOp::ZExt | CastOp::PtrToInt => return Some(body.int(to, unsigned as i128)),
            CastOp::IntToPtr => return (value == 0).then_some(Value::NULL),
            CastOp::SiToFp => Constant::Float(to, with_format!(to, F => F::from_i128(value).value.to_bits())),
            CastOp::UiToFp => Constant::Float(to, with_format!(to, F => F::from_u128(unsigned).value.to_bits())),
            CastOp::Bitcast if to.is_float() => Constant::Float(to, unsigned),
            _ => return None,
        }
    } else {
        let bits = as_float(body, operand)?;
        match op {
            CastOp::FpTrunc | CastOp::FpExt => Constant::Float(to, convert_float(bits, from, to)),
            CastOp::FpToSi | CastOp::FpToUi => {
                with_format!(from, F => truncate(F::from_bits(bits), to_bits as usize, op == CastOp::FpToSi))
                    .map_or(Constant::Poison(to), |value| Constant::Int(to, value))
            }
            CastOp::Bitcast if to.is_int() => Constant::Int(to, bits as i128),
            _ => return None,
        }
    };
    Some(body.constant(constant))
}

/// The integer part of `value`, if it fits.
fn truncate<F: Float>(value: F, bits: usize, signed: bool) -> Option<i128> {
    let result = if signed { value.to_i128(bits) } else { value.to_u128(bits).map(|value| value as i128) };
    (!result.status.contains(Status::INVALID_OP)).then_some(result.value)
}
