//! Which tokens must be kept apart in text, because side by side they would read as other tokens.

use crate::lexer::{Kind, Token};
use crate::source::Spellings;

/// Errs towards `true`, since a space does no harm.
#[inline]
pub fn would_merge(left: Token, right: Token, spellings: &Spellings) -> bool {
    use Kind::*;
    // Most tokens around a macro's result are these, and settle the matter without a look at any spelling.
    if matches!(left.kind, LeftParen | RightParen | Comma | LeftBracket)
        || matches!(right.kind, RightParen | Comma | Semicolon)
    {
        return false;
    }
    let Some(&next) = right.spelling(spellings).first() else { return false };
    let is_word = next.is_ascii_alphanumeric() || matches!(next, b'_' | b'$' | b'\\' | 0x80..);
    match left.kind {
        Number => is_word || matches!(next, b'.' | b'+' | b'-' | b'\''),
        Identifier if matches!(next, b'"' | b'\'') => matches!(left.spelling(spellings), b"L" | b"u" | b"U" | b"u8"),
        kind if kind.is_name() => is_word,
        Dot => next == b'.' || next.is_ascii_digit(),
        Amp => matches!(next, b'&' | b'='),
        Pipe => matches!(next, b'|' | b'='),
        Plus => matches!(next, b'+' | b'='),
        Minus => matches!(next, b'-' | b'>' | b'='),
        Slash => matches!(next, b'/' | b'*' | b'='),
        Less => matches!(next, b'<' | b':' | b'%' | b'='),
        Greater => matches!(next, b'>' | b'='),
        Percent => matches!(next, b'>' | b':' | b'='),
        Colon => matches!(next, b'>' | b':'),
        Hash => matches!(next, b'#' | b'%'),
        Star | Bang | Caret | Equal | LessLess | GreaterGreater => next == b'=',
        _ => false,
    }
}
