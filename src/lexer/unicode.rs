//! Characters outside ASCII, and characters that belong to no token.

use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Lexical;
use crate::source::Span;
use crate::target::Standard;

/// The character that `text` starts with, if that is valid UTF-8.
pub fn leading_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// Spaces that arrive with text pasted from documents, and count as white space.
pub fn is_space(character: char) -> bool {
    !character.is_ascii() && (character.is_whitespace() || character == '\u{180e}')
}

/// C11 D.1: the characters outside ASCII that an identifier may hold. C23 allows a subset, by Unicode's rules.
fn continues_identifier(character: char) -> bool {
    let code = u32::from(character);
    let is_listed = matches!(
        code,
        0xa8 | 0xaa | 0xad | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0xc0..=0xd6 | 0xd8..=0xf6
        | 0xf8..=0x167f | 0x1681..=0x180d | 0x180f..=0x1fff | 0x200b..=0x200d | 0x202a..=0x202e | 0x203f..=0x2040
        | 0x2054 | 0x2060..=0x218f | 0x2460..=0x24ff | 0x2776..=0x2793 | 0x2c00..=0x2dff | 0x2e80..=0x2fff
        | 0x3004..=0x3007 | 0x3021..=0x302f | 0x3031..=0xd7ff | 0xf900..=0xfd3d | 0xfd40..=0xfdcf | 0xfdf0..=0xfe44
        | 0xfe47..=0xefffd
    );
    is_listed && code & 0xffff <= 0xfffd
}

/// Whether an identifier may have `character`, which is outside ASCII, at its start or further on.
pub fn fits_identifier(character: char, is_first: bool, standard: Standard) -> bool {
    match (standard, is_first) {
        (Standard::C23, true) => unicode_ident::is_xid_start(character),
        (Standard::C23, false) => unicode_ident::is_xid_continue(character),
        // C11 D.2: combining marks need something to combine with.
        (_, true) if matches!(u32::from(character), 0x300..=0x36f | 0x1dc0..=0x1dff | 0x20d0..=0x20ff | 0xfe20..=0xfe2f) => {
            false
        }
        _ => continues_identifier(character),
    }
}

/// The character of C that a word processor may have replaced with this one.
fn look_alike(character: char) -> Option<char> {
    match character {
        '\u{201c}'..='\u{201f}' | '\u{2033}' => Some('"'),
        '\u{2018}'..='\u{201b}' | '\u{2032}' | '\u{b4}' => Some('\''),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{d7}' | '\u{2217}' => Some('*'),
        '\u{f7}' | '\u{2044}' | '\u{2215}' => Some('/'),
        _ => None,
    }
}

/// Reports why a [`Kind::Unknown`](super::Kind::Unknown) with this spelling is no token of C.
#[cold]
pub fn explain_unknown(spelling: &[u8], span: Span, diagnostics: &mut Diagnostics) {
    if let Some(quote) = unmatched_quote(spelling) {
        diagnostics.report(span, Lexical::UnterminatedLiteral { quote });
        return;
    }
    let named = super::literal::universal_character(spelling).and_then(|(code, _)| char::from_u32(code));
    let Some(character) = named.or(leading_character(spelling)) else {
        diagnostics.report(span, Lexical::NotUtf8);
        return;
    };
    let name = match character {
        '!'..='~' => format!("'{character}'"),
        _ => format!("<U+{:04X}>", u32::from(character)),
    };
    let diagnostic = diagnostics.report(span, Lexical::UnexpectedCharacter { character: name });
    if let Some(meant) = look_alike(character) {
        diagnostic.label(span, format!("this only looks like {meant}")).fix(span, meant);
    }
}

/// The quote of an unknown token that is an unterminated literal.
pub fn unmatched_quote(spelling: &[u8]) -> Option<&'static str> {
    spelling.iter().find_map(|byte| match byte {
        b'"' => Some("'\"'"),
        b'\'' => Some("'"),
        _ => None,
    })
}
