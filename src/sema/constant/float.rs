//! Floating arithmetic in the target's formats, whatever the host has.

use std::cmp::Ordering;

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::sema::builtins::FloatClass;
use crate::sema::tree::BinaryOperator;
use crate::types::{FloatKind, IntegerFormat, Type, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    Half,
    Single,
    Double,
    X87,
    Quad,
}

/// Evaluates `$body` with `$float` standing for the software type of `$format`.
macro_rules! with_format {
    ($format:expr, $float:ident => $body:expr) => {
        with_format!($format, $float => $body;
            Half Half, Single Single, Double Double, X87 X87DoubleExtended, Quad Quad)
    };
    ($format:expr, $float:ident => $body:expr; $($variant:ident $software:ident),*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $float = rustc_apfloat::ieee::$software;
                $body
            })*
        }
    };
}
pub(in crate::sema) use with_format;

impl FloatFormat {
    pub fn of(types: &Types, ty: Type) -> Option<FloatFormat> {
        Some(match types.float(ty)? {
            FloatKind::Float16 => FloatFormat::Half,
            FloatKind::Float => FloatFormat::Single,
            FloatKind::Double => FloatFormat::Double,
            FloatKind::LongDouble if types.target.long_double_is_x87() => FloatFormat::X87,
            FloatKind::LongDouble | FloatKind::Float128 => FloatFormat::Quad,
        })
    }

    pub fn sign_bit(self) -> u128 {
        with_format!(self, F => 1 << (F::BITS - 1))
    }

    pub fn is_zero(self, bits: u128) -> bool {
        bits & !self.sign_bit() == 0
    }

    pub fn infinity(self) -> u128 {
        with_format!(self, F => F::INFINITY.to_bits())
    }

    pub fn nan(self, payload: u128, is_signalling: bool) -> u128 {
        with_format!(self, F => if is_signalling { F::snan(Some(payload)) } else { F::qnan(Some(payload)) }.to_bits())
    }

    pub fn is(self, class: FloatClass, bits: u128) -> bool {
        with_format!(self, F => match (class, F::from_bits(bits)) {
            (FloatClass::IsNan, value) => value.is_nan(),
            (FloatClass::IsInfinite | FloatClass::InfinitySign, value) => value.is_infinite(),
            (FloatClass::IsFinite, value) => value.is_finite(),
            (FloatClass::IsNormal, value) => value.is_normal(),
            (FloatClass::IsSubnormal, value) => value.is_denormal(),
            (FloatClass::IsZero, value) => value.is_zero(),
            (FloatClass::IsSignalling, value) => value.is_signaling(),
            (FloatClass::SignBit, value) => value.is_negative(),
        })
    }

    pub fn operate(self, operator: BinaryOperator, a: u128, b: u128) -> Option<u128> {
        with_format!(self, F => {
            let (a, b) = (F::from_bits(a), F::from_bits(b));
            let result = match operator {
                BinaryOperator::Add => a + b,
                BinaryOperator::Subtract => a - b,
                BinaryOperator::Multiply => a * b,
                BinaryOperator::Divide => a / b,
                _ => return None,
            };
            Some(result.value.to_bits())
        })
    }

    /// `None` if either is a NaN.
    pub fn compare(self, a: u128, b: u128) -> Option<Ordering> {
        with_format!(self, F => F::from_bits(a).partial_cmp(&F::from_bits(b)))
    }

    /// Multiplies by a power of two.
    pub fn scale(self, bits: u128, exponent: i32) -> u128 {
        with_format!(self, F => F::from_bits(bits).scalbn(exponent).to_bits())
    }

    /// The exponent of a finite number other than zero.
    pub fn exponent(self, bits: u128) -> Option<i32> {
        with_format!(self, F => Some(F::from_bits(bits)).filter(|value| value.is_finite_non_zero()).map(F::ilogb))
    }

    /// Binary128 holds every value of the other formats, so going through it rounds only once.
    pub fn convert(self, bits: u128, to: FloatFormat) -> u128 {
        if self == to {
            return bits;
        }
        let wide: Quad = with_format!(self, F => F::from_bits(bits).convert(&mut false).value);
        with_format!(to, F => FloatConvert::<F>::convert(wide, &mut false).value.to_bits())
    }

    pub fn nearest(self, value: i128, format: IntegerFormat) -> u128 {
        with_format!(self, F => match format.signed {
            true => F::from_i128(value).value.to_bits(),
            false => F::from_u128(value as u128).value.to_bits(),
        })
    }

    /// C11 6.3.1.4p1. A value out of range gives the nearest integer in range, as in clang.
    pub fn truncate(self, bits: u128, format: IntegerFormat) -> i128 {
        let width = usize::from(format.bits);
        with_format!(self, F => match format.signed {
            true => F::from_bits(bits).to_i128_r(width, Round::TowardZero, &mut true).value,
            false => F::from_bits(bits).to_u128_r(width, Round::TowardZero, &mut true).value as i128,
        })
    }

    /// The shortest decimal text that identifies a `float` or `double`, and enough digits for the other formats.
    pub fn display(self, bits: u128) -> String {
        match self {
            FloatFormat::Single => format!("{:?}", f32::from_bits(bits as u32)),
            FloatFormat::Double => format!("{:?}", f64::from_bits(bits as u64)),
            _ => with_format!(self, F => F::from_bits(bits).to_string()),
        }
    }
}
