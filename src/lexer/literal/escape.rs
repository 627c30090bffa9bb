//! Escape sequences (C11 6.4.4.4) and universal character names (6.4.3).

use super::{Encoding, Literal};
use crate::diagnostics::registry::Lexical;
use crate::target::Standard;

/// What one piece of a quoted literal stands for.
#[derive(Clone, Copy)]
pub(super) enum Element {
    /// One code unit, whatever the encoding.
    Unit(u32),
    /// A character, which may take several code units.
    Character(char),
}

/// The value and length of the `\uXXXX` or `\UXXXXXXXX` that `text` starts with, if it has all its digits.
pub fn universal_character(text: &[u8]) -> Option<(u32, usize)> {
    let digits = match text {
        [b'\\', b'u', ..] => 4,
        [b'\\', b'U', ..] => 8,
        _ => return None,
    };
    let (value, length) = leading_digits(&text[2..], 16, digits);
    (length == digits).then_some((value as u32, length + 2))
}

/// The value, which saturates, and the number of up to `limit` leading digits.
fn leading_digits(text: &[u8], radix: u32, limit: usize) -> (u64, usize) {
    let digits = text.iter().take(limit).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(value, count), digit| {
        (value.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
    })
}

impl Literal<'_, '_> {
    /// Decodes the escape sequence whose backslash is at `at`, and gives its length.
    pub(super) fn escape(&mut self, at: usize, encoding: Encoding) -> Option<(Element, usize)> {
        let simple = match self.byte(at + 1) {
            b'0'..=b'7' => return self.numeric_escape(at, 8, encoding),
            b'x' => return self.numeric_escape(at, 16, encoding),
            b'u' | b'U' => return self.universal_escape(at),
            byte @ (b'\'' | b'"' | b'?' | b'\\') => byte,
            b'a' => 0x07,
            b'b' => 0x08,
            b't' => b'\t',
            b'n' => b'\n',
            b'v' => 0x0b,
            b'f' => 0x0c,
            b'r' => b'\r',
            byte @ (b'e' | b'E' | b'(' | b'{' | b'[' | b'%') => {
                self.report(at, Lexical::NonStandardEscape { letter: byte.into() });
                if byte.is_ascii_alphabetic() { 0x1b } else { byte }
            }
            byte => {
                self.report(at, Lexical::UnknownEscape { letter: byte.escape_ascii().to_string().replace('\\', "") });
                byte
            }
        };
        Some((Element::Unit(simple.into()), 2))
    }

    /// 6.4.4.4p7: an octal escape ends after three digits, but a hexadecimal one takes all there are.
    fn numeric_escape(&mut self, at: usize, radix: u32, encoding: Encoding) -> Option<(Element, usize)> {
        let (prefix, limit, base) = if radix == 8 { (1, 3, "octal") } else { (2, usize::MAX, "hex") };
        match leading_digits(&self.text[at + prefix..], radix, limit) {
            (_, 0) => self.fail(at, Lexical::EscapeWithoutDigits { letter: 'x' }),
            (value, _) if value > encoding.largest_unit().into() => self.fail(at, Lexical::EscapeOutOfRange { base }),
            (value, length) => Some((Element::Unit(value as u32), prefix + length)),
        }
    }

    fn universal_escape(&mut self, at: usize) -> Option<(Element, usize)> {
        let Some((value, length)) = universal_character(&self.text[at..]) else {
            let letter = self.byte(at + 1).into();
            let has_digits = self.byte(at + 2).is_ascii_hexdigit();
            let fault =
                if has_digits { Lexical::IncompleteUniversalName } else { Lexical::EscapeWithoutDigits { letter } };
            return self.fail(at, fault);
        };
        match char::from_u32(value) {
            None => self.fail(at, Lexical::InvalidUniversalName),
            Some(character @ ..'\u{a0}') if !"$@`".contains(character) && self.dialect.standard < Standard::C23 => {
                self.fail(at, Lexical::BasicUniversalName { character: character.escape_debug().to_string() })
            }
            Some(character) => Some((Element::Character(character), length)),
        }
    }
}
