//! Character constants (C11 6.4.4.4) and string literals (6.4.5). Source text and narrow literals are UTF-8.

use std::borrow::Cow;

use super::Literal;
use super::escape::Element;
use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Lexical;
use crate::source::Span;
use crate::target::Dialect;

/// The prefix of a literal: none, `u8`, `u`, `U` or `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Plain,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

impl Encoding {
    /// The encoding of a literal, and the position after its opening quote.
    fn of(spelling: &[u8]) -> (Encoding, usize) {
        match spelling {
            [b'u', b'8', ..] => (Encoding::Utf8, 3),
            [b'u', ..] => (Encoding::Utf16, 2),
            [b'U', ..] => (Encoding::Utf32, 2),
            [b'L', ..] => (Encoding::Wide, 2),
            _ => (Encoding::Plain, 1),
        }
    }

    /// The bytes in one code unit.
    pub fn unit_size(self) -> usize {
        match self {
            Encoding::Plain | Encoding::Utf8 => 1,
            Encoding::Utf16 => 2,
            Encoding::Utf32 | Encoding::Wide => 4,
        }
    }

    pub(super) fn largest_unit(self) -> u32 {
        u32::MAX >> (32 - 8 * self.unit_size())
    }

    fn encode(self, element: Element, bytes: &mut Vec<u8>) {
        match (element, self.unit_size()) {
            (Element::Unit(unit), size) => bytes.extend_from_slice(&unit.to_le_bytes()[..size]),
            (Element::Character(it), 1) => bytes.extend_from_slice(it.encode_utf8(&mut [0; 4]).as_bytes()),
            (Element::Character(it), 2) => {
                bytes.extend(it.encode_utf16(&mut [0; 2]).iter().flat_map(|it| it.to_le_bytes()))
            }
            (Element::Character(it), _) => bytes.extend_from_slice(&u32::from(it).to_le_bytes()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CharacterLiteral {
    /// Negative where `char` or `wchar_t` is signed and the top bit is set.
    pub value: i64,
    pub encoding: Encoding,
}

#[derive(Clone, Debug)]
pub struct StringLiteral<'a> {
    pub encoding: Encoding,
    /// Little-endian code units, without the terminating zero.
    pub bytes: Cow<'a, [u8]>,
}

/// Decodes the spelling of a [`Kind::Character`](crate::lexer::Kind::Character) token.
pub fn character(
    text: &[u8],
    span: Span,
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Option<CharacterLiteral> {
    let (encoding, _) = Encoding::of(text);
    let mut literal = Literal { text, span, dialect, diagnostics };
    let largest_character = if encoding.unit_size() == 1 { 0x7f } else { encoding.largest_unit() };
    let (mut value, mut count, mut fits) = (0u32, 0, true);
    literal.elements(encoding, |element| {
        fits &= !matches!(element, Element::Character(character) if u32::from(character) > largest_character);
        let unit = match element {
            Element::Unit(unit) => unit,
            Element::Character(character) => character.into(),
        };
        (value, count) = (value << 8 | unit, count + 1);
    })?;
    match (count, encoding) {
        _ if !fits => return literal.fail(0, Lexical::CharacterTooLarge),
        (0, _) => return literal.fail(0, Lexical::EmptyCharacter),
        (1, _) => {}
        (2 | 3, Encoding::Plain) => literal.report(0, Lexical::MultiCharacter),
        (4, Encoding::Plain) => literal.report(0, Lexical::FourCharacters),
        (_, Encoding::Plain) => literal.report(0, Lexical::CharacterTooLong),
        (_, Encoding::Wide) => return literal.fail(0, Lexical::WideMultiCharacter { kind: "wide" }),
        _ => return literal.fail(0, Lexical::WideMultiCharacter { kind: "Unicode" }),
    }
    // 6.4.4.4p10: one character has the value of a `char`, converted to `int`.
    let value = match encoding {
        Encoding::Plain if count == 1 && dialect.char_is_signed => (value as i8).into(),
        Encoding::Plain => (value as i32).into(),
        Encoding::Wide if dialect.target.characters_are_signed() => (value as i32).into(),
        _ => value.into(),
    };
    Some(CharacterLiteral { value, encoding })
}

/// Decodes adjacent [`Kind::String`](crate::lexer::Kind::String) tokens and joins them (translation phases 5 and 6).
pub fn string<'a>(
    pieces: impl Iterator<Item = (&'a [u8], Span)> + Clone,
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Option<StringLiteral<'a>> {
    // 6.4.5p5: a prefix on any piece applies to all, and so decides the range of their escapes.
    let mut encoding = Encoding::Plain;
    for (text, span) in pieces.clone() {
        match Encoding::of(text).0 {
            Encoding::Plain => {}
            prefix if encoding == Encoding::Plain || encoding == prefix => encoding = prefix,
            _ => return Literal { text, span, dialect, diagnostics }.fail(0, Lexical::MixedStringPrefixes),
        }
    }
    let (mut bytes, mut is_valid) = (Cow::Borrowed(&[][..]), true);
    for (text, span) in pieces {
        let body = &text[Encoding::of(text).1..text.len() - 1];
        if encoding.unit_size() > 1 || !body.is_ascii() || body.contains(&b'\\') {
            let (mut literal, bytes) = (Literal { text, span, dialect, diagnostics }, bytes.to_mut());
            bytes.reserve(body.len());
            is_valid &= literal.elements(encoding, |element| encoding.encode(element, bytes)).is_some();
        } else if bytes.is_empty() {
            bytes = Cow::Borrowed(body);
        } else {
            bytes.to_mut().extend_from_slice(body);
        }
    }
    is_valid.then_some(StringLiteral { encoding, bytes })
}

impl Literal<'_, '_> {
    /// Visits the characters and escape sequences between the quotes.
    fn elements(&mut self, encoding: Encoding, mut visit: impl FnMut(Element)) -> Option<()> {
        let (mut at, end, mut has_warned) = (Encoding::of(self.text).1, self.text.len() - 1, false);
        let literal = if self.text[end] == b'"' { "string" } else { "character" };
        while at < end {
            let (element, length) = match self.text[at] {
                b'\\' => self.escape(at, encoding)?,
                byte @ ..0x80 => (Element::Unit(byte.into()), 1),
                byte => match crate::lexer::unicode::leading_character(&self.text[at..]) {
                    Some(character) => (Element::Character(character), character.len_utf8()),
                    None if encoding != Encoding::Plain => return self.fail(at, Lexical::IllegalEncoding { literal }),
                    // A plain literal keeps the bytes of a file that was saved in some other encoding.
                    None => {
                        if !std::mem::replace(&mut has_warned, true) {
                            self.report(at, Lexical::ForeignEncoding { literal });
                        }
                        (Element::Unit(byte.into()), 1)
                    }
                },
            };
            visit(element);
            at += length;
        }
        Some(())
    }
}
