//! Any preprocessing token (C11 6.4), however it is spliced or spelled.

use super::characters::is_line_break;
use super::{Cursor, Scanner};
use crate::lexer::{Kind, Token, literal, unicode};
use crate::source::Symbol;
use crate::source::chunk::{self, Chunk};
use crate::target::Standard;

impl Scanner<'_> {
    /// The token at the cursor, where no white space is left.
    #[inline]
    pub(super) fn general_token(&mut self, cursor: &mut Cursor, in_directive: bool) -> Token {
        let start = cursor.at;
        match self.character(start) {
            (b'\n' | b'\r', _) => {
                self.take(cursor, if in_directive { Kind::EndOfDirective } else { Kind::Eof }, Symbol::EMPTY, 0)
            }
            (b'0'..=b'9', _) => self.number(cursor),
            (b'.', next) if self.character(next).0.is_ascii_digit() => self.number(cursor),
            (quote @ (b'"' | b'\''), body) => self.quoted(cursor, quote, body),
            _ if self.identifier_character(start, true).is_some() => self.identifier(cursor),
            _ => self.punctuator(cursor).unwrap_or_else(|| self.stray_character(cursor)),
        }
    }

    /// Makes a token of the text up to `end`.
    #[inline]
    fn spelled(&mut self, cursor: &mut Cursor, kind: Kind, end: usize) -> Token {
        let spelling = self.spelling(cursor.at, end);
        let interner = &mut self.context.interner;
        let symbol = if kind == Kind::String { interner.add_string(&spelling) } else { interner.intern(&spelling) };
        self.context.made_unknown_token |= kind == Kind::Unknown;
        self.take(cursor, kind, symbol, end - cursor.at)
    }

    /// C11 6.4.2.1. A character is the same whether it is written in UTF-8 or as a universal character name.
    fn identifier(&mut self, cursor: &mut Cursor) -> Token {
        let (mut name, mut end) = (String::new(), cursor.at);
        while let Some((character, next)) = self.identifier_character(end, name.is_empty()) {
            name.push(character);
            end = next;
        }
        if let (quote @ (b'"' | b'\''), body) = self.character(end)
            && self.is_encoding_prefix(&name, quote)
        {
            return self.quoted(cursor, quote, body);
        }
        self.report_translations(cursor.at, end);
        let symbol = self.context.interner.intern(name.as_bytes());
        self.take(cursor, self.context.interner.entry(symbol).kind, symbol, end - cursor.at)
    }

    fn is_encoding_prefix(&self, name: &str, quote: u8) -> bool {
        let since = match (name, quote) {
            ("L", _) => Standard::C89,
            ("u" | "U", _) | ("u8", b'"') => Standard::C11,
            ("u8", _) => Standard::C23,
            _ => return false,
        };
        self.context.rules.standard >= since
    }

    /// The character at `at` and the position after it, if an identifier may hold it.
    #[inline]
    fn identifier_character(&self, at: usize, is_first: bool) -> Option<(char, usize)> {
        let rules = &self.context.rules;
        match self.character(at) {
            (byte @ (b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9'), next) => Some((byte.into(), next)),
            (b'$', next) if !rules.is_assembly => Some(('$', next)),
            (b'\\' | 0x80.., _) => {
                let fits =
                    |character| character == '$' || unicode::fits_identifier(character, is_first, rules.standard);
                self.extended_character(at).filter(|&(character, _)| fits(character))
            }
            _ => None,
        }
    }

    /// The universal character name (C11 6.4.3) or UTF-8 sequence at `at`, and the position after it.
    fn extended_character(&self, mut at: usize) -> Option<(char, usize)> {
        let (mut bytes, mut ends) = ([0; 10], [0; 10]);
        for (byte, end) in bytes.iter_mut().zip(&mut ends) {
            (*byte, at) = self.character(at);
            *end = at;
        }
        let (character, length) = match bytes[0] {
            b'\\' if self.context.rules.is_assembly || self.context.rules.standard == Standard::C89 => return None,
            b'\\' => {
                literal::universal_character(&bytes).and_then(|(code, length)| Some((char::from_u32(code)?, length)))?
            }
            _ => unicode::leading_character(&bytes).map(|character| (character, character.len_utf8()))?,
        };
        Some((character, ends[length - 1]))
    }

    /// C11 6.4.8: a preprocessing number takes in all that might belong to a constant, so `0xe+1` is one token.
    fn number(&mut self, cursor: &mut Cursor) -> Token {
        let standard = self.context.rules.standard;
        let is_hexadecimal = matches!(self.text[cursor.at..], [b'0', b'x' | b'X', ..]);
        let (mut end, mut previous) = (cursor.at, 0);
        loop {
            let after_word = chunk::run_end(self.text, end, Chunk::word_length);
            if after_word > end {
                (end, previous) = (after_word, self.text[after_word - 1]);
            }
            let (byte, next) = self.character(end);
            end = match (byte, previous.to_ascii_lowercase()) {
                (b'.', _) | (b'+' | b'-', b'e') => next,
                (b'+' | b'-', b'p') if standard > Standard::C89 || is_hexadecimal => next,
                (b'\'', _) if standard >= Standard::C23 && self.is_word_character(next) => next,
                _ => match self.identifier_character(end, false) {
                    Some((_, next)) => next,
                    None => return self.spelled(cursor, Kind::Number, end),
                },
            };
            previous = byte;
        }
    }

    pub(super) fn is_word_character(&self, at: usize) -> bool {
        matches!(self.character(at).0, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
    }

    /// A character constant or string literal. One that its line does not close is a single unknown token.
    fn quoted(&mut self, cursor: &mut Cursor, quote: u8, body: usize) -> Token {
        match self.closing_quote(quote, body) {
            Ok(end) => self.spelled(cursor, if quote == b'"' { Kind::String } else { Kind::Character }, end),
            Err(line_end) => self.spelled(cursor, Kind::Unknown, line_end),
        }
    }

    /// The position after the quote that closes a literal, or else the end of the line.
    #[inline]
    pub(super) fn closing_quote(&self, quote: u8, mut at: usize) -> Result<usize, usize> {
        loop {
            at = chunk::find(self.text, at, [quote, b'\\', b'?', b'\n', b'\r']);
            at = match self.character(at) {
                (byte, next) if byte == quote => return Ok(next),
                (b'\n' | b'\r', _) => return Err(at),
                (b'\\', next) => match self.character(next) {
                    (b'\n' | b'\r', _) => return Err(next),
                    (_, after_escape) => after_escape,
                },
                (_, next) => next,
            };
        }
    }

    /// C11 6.4.7: between its delimiters, backslashes and comment markers are ordinary characters.
    pub fn header_name(&mut self, cursor: &mut Cursor) -> Option<Token> {
        self.skip_blanks(cursor, true);
        let (closer, mut at) = match self.character(cursor.at) {
            (b'<', next) => (b'>', next),
            (b'"', next) => (b'"', next),
            _ => return None,
        };
        loop {
            let (byte, next) = self.character(at);
            if byte == closer || is_line_break(byte) {
                return (byte == closer).then(|| self.spelled(cursor, Kind::String, next));
            }
            at = next;
        }
    }

    #[cold]
    fn stray_character(&mut self, cursor: &mut Cursor) -> Token {
        let start = cursor.at;
        let end = match self.extended_character(start) {
            Some((_, end)) => end,
            // All of a word in some other encoding is one mistake.
            None if self.text[start] >= 0x80 => {
                start + self.text[start..].iter().take_while(|byte| !byte.is_ascii()).count()
            }
            None => self.character(start).1,
        };
        self.spelled(cursor, Kind::Unknown, end)
    }
}
