//! Integer and floating constants (C11 6.4.4.1, 6.4.4.2), from preprocessing numbers.

use std::borrow::Cow;

use rustc_apfloat::{Float, Round, Status, StatusAnd};

use super::Literal;
use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Lexical;
use crate::source::Span;
use crate::target::{Dialect, Standard};

#[derive(Clone, Debug)]
pub enum Number<'a> {
    Integer(IntegerLiteral),
    Floating(FloatingLiteral<'a>),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct IntegerLiteral {
    /// At most `u64::MAX` unless the width is `BitPrecise`.
    pub value: u128,
    /// C11 6.4.4.1p5: a decimal constant does not take an unsigned type unless its suffix says so.
    pub is_decimal: bool,
    pub unsigned: bool,
    pub width: IntegerWidth,
    pub imaginary: bool,
}

/// The narrowest type that a suffix allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum IntegerWidth {
    #[default]
    Int,
    Long,
    LongLong,
    BitPrecise,
}

#[derive(Clone, Debug)]
pub struct FloatingLiteral<'a> {
    /// Well formed, with no suffix or digit separators.
    digits: Cow<'a, str>,
    pub suffix: FloatingSuffix,
    pub imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatingSuffix {
    Double,
    Float,
    LongDouble,
    Float16,
    Float128,
}

impl FloatingLiteral<'_> {
    /// The nearest value of format `F`. The status tells of overflow and underflow.
    pub fn value<F: Float>(&self) -> StatusAnd<F> {
        // The standard library rounds as correctly and is far faster, but knows two formats and gives no status.
        let bits = match F::PRECISION as u32 {
            f64::MANTISSA_DIGITS => self.digits.parse::<f64>().ok().map(f64::to_bits),
            f32::MANTISSA_DIGITS => self.digits.parse::<f32>().ok().map(|value| value.to_bits().into()),
            _ => None,
        };
        match bits.map(|bits| F::from_bits(bits.into())) {
            Some(value) if value.is_normal() => Status::OK.and(value),
            _ => F::from_str_r(&self.digits, Round::NearestTiesToEven).unwrap_or(Status::INVALID_OP.and(F::NAN)),
        }
    }
}

/// Decodes the spelling of a [`Kind::Number`](crate::lexer::Kind::Number) token.
#[inline]
pub fn number<'a>(text: &'a [u8], span: Span, dialect: &Dialect, diagnostics: &mut Diagnostics) -> Option<Number<'a>> {
    match short_integer(text) {
        Some(integer) => Some(Number::Integer(integer)),
        None => Literal { text, span, dialect, diagnostics }.number(),
    }
}

/// Most constants are a few decimal or hexadecimal digits and nothing else.
#[inline]
pub fn short_integer(text: &[u8]) -> Option<IntegerLiteral> {
    let (digits, radix) = match text {
        [b'0', b'x', digits @ ..] => (digits, 16),
        [b'0'] | [b'1'..=b'9', ..] => (text, 10),
        _ => return None,
    };
    if !(1..=16).contains(&digits.len()) {
        return None;
    }
    let push = |value: u64, &digit| Some(value * u64::from(radix) + u64::from(char::from(digit).to_digit(radix)?));
    let value = digits.iter().try_fold(0, push)?.into();
    Some(IntegerLiteral { value, is_decimal: text[0] != b'0', ..IntegerLiteral::default() })
}

impl<'a> Literal<'a, '_> {
    fn number(&mut self) -> Option<Number<'a>> {
        let (start, radix) = match (self.byte(0), self.byte(1).to_ascii_lowercase(), self.byte(2)) {
            (b'0', b'x', next) if next.is_ascii_hexdigit() || next == b'.' => (2, 16),
            (b'0', b'b', b'0'..=b'9') => (2, 2),
            (b'0', ..) => (0, 8),
            _ => (0, 10),
        };
        // `09.5` is decimal, so a digit that is too large is no error until the constant proves to be an integer.
        let end = self.digit_sequence(start, radix.max(10))?;
        match (radix, self.byte(end).to_ascii_lowercase()) {
            (16, b'.' | b'p') => self.floating(end, 16).map(Number::Floating),
            (8 | 10, b'.' | b'e') => self.floating(end, 10).map(Number::Floating),
            _ => self.integer(start, end, radix).map(Number::Integer),
        }
    }

    /// Returns where the digits from `start` end. C23 6.4.4.2: a separator stands between two digits.
    fn digit_sequence(&mut self, start: usize, radix: u32) -> Option<usize> {
        let is_digit = |&&byte: &&u8| char::from(byte).is_digit(radix) || byte == b'\'';
        let end = start + self.text[start..].iter().take_while(is_digit).count();
        match &self.text[start..end] {
            [b'\'', ..] => self.fail(start, Lexical::MisplacedDigitSeparator { side: "start" }),
            [.., b'\''] => self.fail(end - 1, Lexical::MisplacedDigitSeparator { side: "end" }),
            _ => Some(end),
        }
    }

    fn integer(&mut self, start: usize, end: usize, radix: u32) -> Option<IntegerLiteral> {
        let mut value = Some(0u128);
        for at in start..end {
            let digit = char::from(self.text[at]);
            if let Some(digit) = digit.to_digit(radix) {
                value = value.and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()));
            } else if digit != '\'' {
                return self
                    .fail(at, Lexical::InvalidDigit { digit, base: if radix == 8 { "octal" } else { "binary" } });
            }
        }
        let Some(literal) = integer_suffix(&self.text[end..]) else { return self.invalid_suffix(end, "integer") };
        let Some(value) = value.filter(|&it| literal.width == IntegerWidth::BitPrecise || it <= u64::MAX.into()) else {
            return self.fail(0, Lexical::IntegerTooLarge);
        };
        self.check_standard(radix == 2, Standard::C23, Lexical::BinaryConstant);
        self.check_standard(literal.width == IntegerWidth::LongLong, Standard::C99, Lexical::LongLongConstant);
        self.check_standard(literal.width == IntegerWidth::BitPrecise, Standard::C23, Lexical::BitPreciseConstant);
        self.check_imaginary(literal.imaginary);
        Some(IntegerLiteral { value, is_decimal: radix == 10, ..literal })
    }

    /// The digits before the point end at `end`.
    fn floating(&mut self, mut end: usize, radix: u32) -> Option<FloatingLiteral<'a>> {
        if self.byte(end) == b'.' {
            end = self.digit_sequence(end + 1, radix)?;
        }
        if radix == 16 && &self.text[2..end] == b"." {
            return self.fail(end, Lexical::IncompleteHexadecimalFloat { part: "a significand" });
        }
        if self.byte(end).to_ascii_lowercase() == if radix == 16 { b'p' } else { b'e' } {
            let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            end = match self.digit_sequence(digits, 10)? {
                after if after == digits => return self.fail(end, Lexical::EmptyExponent),
                after => after,
            };
        } else if radix == 16 {
            return self.fail(end, Lexical::IncompleteHexadecimalFloat { part: "an exponent" });
        }
        let Some((suffix, imaginary)) = floating_suffix(&self.text[end..]) else {
            return self.invalid_suffix(end, "floating");
        };
        self.check_standard(radix == 16, Standard::C99, Lexical::HexadecimalFloat);
        self.check_imaginary(imaginary);
        let digits = String::from_utf8_lossy(&self.text[..end]);
        let digits = if digits.contains('\'') { digits.replace('\'', "").into() } else { digits };
        Some(FloatingLiteral { digits, suffix, imaginary })
    }

    fn invalid_suffix<T>(&mut self, at: usize, constant: &'static str) -> Option<T> {
        self.fail(at, Lexical::InvalidSuffix { suffix: String::from_utf8_lossy(&self.text[at..]).into(), constant })
    }

    fn check_standard(&mut self, is_used: bool, since: Standard, extension: Lexical) {
        if is_used && self.dialect.standard < since {
            self.report(0, extension);
        }
    }

    fn check_imaginary(&mut self, imaginary: bool) {
        // `I` from <complex.h> is such a constant, and is standard C.
        if imaginary && !self.span.is_from_macro_body() {
            self.report(0, Lexical::ImaginaryConstant);
        }
    }
}

/// The parts of a suffix may come in any order, each at most once.
fn integer_suffix(mut suffix: &[u8]) -> Option<IntegerLiteral> {
    let mut literal = IntegerLiteral::default();
    while !suffix.is_empty() {
        let has_width = literal.width != IntegerWidth::Int;
        match suffix {
            [b'u' | b'U', rest @ ..] if !literal.unsigned => (literal.unsigned, suffix) = (true, rest),
            [b'i' | b'I' | b'j' | b'J', rest @ ..] if !literal.imaginary => (literal.imaginary, suffix) = (true, rest),
            _ if has_width => return None,
            [b'l', b'l', rest @ ..] | [b'L', b'L', rest @ ..] => {
                (literal.width, suffix) = (IntegerWidth::LongLong, rest)
            }
            [b'l' | b'L', rest @ ..] => (literal.width, suffix) = (IntegerWidth::Long, rest),
            [b'w', b'b', rest @ ..] | [b'W', b'B', rest @ ..] => {
                (literal.width, suffix) = (IntegerWidth::BitPrecise, rest);
            }
            _ => return None,
        }
    }
    Some(literal)
}

/// The format that a suffix names, and whether it is imaginary.
fn floating_suffix(suffix: &[u8]) -> Option<(FloatingSuffix, bool)> {
    let (format, imaginary) = match suffix {
        [b'i' | b'I' | b'j' | b'J', format @ ..] | [format @ .., b'i' | b'I' | b'j' | b'J'] => (format, true),
        _ => (suffix, false),
    };
    let format = match format {
        b"" => FloatingSuffix::Double,
        b"f" | b"F" => FloatingSuffix::Float,
        b"l" | b"L" => FloatingSuffix::LongDouble,
        b"f16" | b"F16" => FloatingSuffix::Float16,
        b"q" | b"Q" => FloatingSuffix::Float128,
        _ => return None,
    };
    Some((format, imaginary))
}
