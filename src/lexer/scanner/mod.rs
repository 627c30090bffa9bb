//! Finding the next token.
//!
//! `general` can read any token, a character at a time. [`Scanner::token`] is a shortcut in front of it for what
//! makes up nearly all source: plain words, and punctuators that two bytes settle. Whenever it sees a byte that
//! could make the token something else, it leaves the whole token to `general`.

mod blanks;
mod characters;
mod general;
mod punctuators;
mod skip;

use super::{Context, Flags, Kind, Token};
use crate::diagnostics::registry::Lexical;
use crate::source::chunk::{self, Chunk};
use crate::source::{Span, Symbol};
use crate::target::{Dialect, Standard};

/// The lexical rules that differ between dialects.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    standard: Standard,
    trigraphs: bool,
    digraphs: bool,
    line_comments: bool,
    /// In assembly `$` marks an immediate operand, and a backslash a parameter.
    is_assembly: bool,
}

impl Rules {
    pub fn new(dialect: &Dialect, is_assembly: bool) -> Self {
        let is_past_c89 = dialect.standard > Standard::C89 || dialect.gnu;
        let Dialect { standard, trigraphs, .. } = *dialect;
        Rules { standard, trigraphs, digraphs: is_past_c89, line_comments: is_past_c89, is_assembly }
    }
}

/// A position in the text, and the spacing seen since the last token.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub at: usize,
    pub flags: Flags,
}

pub struct Scanner<'a> {
    pub text: &'a [u8],
    /// The offset of the first byte.
    pub base: u32,
    pub context: &'a mut Context,
}

/// How much text the shortcut needs: a space, a chunk and the byte after it.
pub const WINDOW: usize = Chunk::SIZE + 2;

/// The sorts of word, as bits.
const NAME: u8 = 1;
const NUMBER: u8 = 2;

/// The sort of word that a byte starts, if any.
const STARTS: [u8; 256] = byte_table!(|byte| match byte {
    b'a'..=b'z' | b'A'..=b'Z' | b'_' => NAME,
    b'0'..=b'9' => NUMBER,
    _ => 0,
});

/// The sorts of word that a byte other than a letter or digit may carry on.
const MAY_CONTINUE: [u8; 256] = byte_table!(|byte| match byte {
    b'\\' | b'?' | b'$' | b'"' | b'\'' | 0x80.. => NAME | NUMBER,
    b'.' | b'+' | b'-' => NUMBER,
    _ => 0,
});

/// Builds a table with an element for each byte, at compile time.
macro_rules! byte_table {
    (|$byte:ident| $element:expr) => {{
        let (mut table, mut index) = ([0; 256], 0);
        while index < table.len() {
            let $byte = index as u8;
            table[index] = $element;
            index += 1;
        }
        table
    }};
}
use byte_table;

impl Scanner<'_> {
    /// The next token, and whether it may concern the preprocessor. In a directive, a line break is a token.
    #[inline(always)]
    pub fn token(&mut self, cursor: &mut Cursor, in_directive: bool) -> (Token, bool) {
        loop {
            if let Some(window) = self.text.get(cursor.at..cursor.at + WINDOW) {
                // Whether a space comes first is too irregular for a branch.
                let space = usize::from(window[0] == b' ');
                cursor.at += space;
                cursor.flags |= Flags::from_bits_retain(space as u8 * Flags::LEADING_SPACE.bits());
                let window = &window[space..][..1 + Chunk::SIZE];
                let sort = STARTS[usize::from(window[0])];
                if sort != 0 {
                    if let Some(word) = self.plain_word(cursor, window, sort) {
                        return word;
                    }
                } else if let Some((kind, length)) = punctuators::settled_by(window[0], window[1]) {
                    return (self.take(cursor, kind, Symbol::EMPTY, length), false);
                } else if window[0] == b'\n' {
                    if in_directive {
                        return (self.take(cursor, Kind::EndOfDirective, Symbol::EMPTY, 0), true);
                    }
                    let indentation = Chunk::padded(window, 1).blank_length();
                    cursor.at += 1 + indentation;
                    cursor.flags = if indentation == 0 { Flags::START_OF_LINE } else { Flags::SPACING };
                    continue;
                } else if window[0] == b'#' && !matches!(window[1], b'#' | b'\\' | b'?') {
                    return (self.take(cursor, Kind::Hash, Symbol::EMPTY, 1), true);
                } else if matches!(window[0], b' ' | b'\t') {
                    cursor.at += Chunk::padded(window, 0).blank_length();
                    cursor.flags |= Flags::LEADING_SPACE;
                    continue;
                }
            }
            let (after, token) = self.blank_or_token(*cursor, in_directive);
            *cursor = after;
            if let Some(token) = token {
                let is_macro = self.context.interner.entry(token.symbol).definition.is_some();
                return (token, is_macro || matches!(token.kind, Kind::Hash | Kind::Eof));
            }
        }
    }

    /// A run of letters and digits, if it is surely the whole token. `window` is the text at the cursor.
    #[inline(always)]
    fn plain_word(&mut self, cursor: &mut Cursor, window: &[u8], sort: u8) -> Option<(Token, bool)> {
        let chunk = Chunk::padded(window, 0);
        let mut length = chunk.word_length();
        let (symbol, entry) = if length < Chunk::SIZE {
            if MAY_CONTINUE[usize::from(window[length])] & sort != 0 {
                return None;
            }
            self.context.interner.intern_short(chunk, length)
        } else {
            let end = chunk::run_end(self.text, cursor.at + Chunk::SIZE, Chunk::word_length);
            if MAY_CONTINUE[usize::from(*self.text.get(end)?)] & sort != 0 {
                return None;
            }
            length = end - cursor.at;
            let symbol = self.context.interner.intern(&self.text[cursor.at..end]);
            (symbol, self.context.interner.entry(symbol))
        };
        let (kind, is_macro) = (entry.kind, entry.definition.is_some());
        Some((self.take(cursor, kind, symbol, length), is_macro))
    }

    /// Skips some white space, or reads a token. The cursor travels by value so that the caller's can stay in registers.
    #[inline(never)]
    fn blank_or_token(&mut self, mut cursor: Cursor, in_directive: bool) -> (Cursor, Option<Token>) {
        let token =
            (!self.skip_blanks(&mut cursor, in_directive)).then(|| self.general_token(&mut cursor, in_directive));
        (cursor, token)
    }

    /// Makes a token of the next `length` bytes.
    #[inline(always)]
    fn take(&self, cursor: &mut Cursor, kind: Kind, symbol: Symbol, length: usize) -> Token {
        let span = self.span(cursor.at, cursor.at + length);
        cursor.at += length;
        Token { span, symbol, kind, flags: std::mem::take(&mut cursor.flags) }
    }

    #[inline(always)]
    fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + end as u32 }
    }

    /// Text that is read for a second time has had its say.
    #[cold]
    fn report(&mut self, start: usize, end: usize, kind: Lexical) {
        let span = self.span(start, end);
        if !self.context.is_quiet && self.context.reported.insert(span.start) {
            self.context.diagnostics.report(span, kind);
        }
    }
}
