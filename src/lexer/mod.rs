//! Bytes to tokens (C11 6.4).
//!
//! A [`Lexer`] reads one [`Input`] at a time, which the preprocessor swaps as it enters and leaves files. Lines are
//! spliced and trigraphs replaced on the way (translation phases 1 and 2), so spans always refer to the saved text.

mod batch;
mod interner;
mod keywords;
pub mod literal;
pub mod names;
mod scanner;
mod token;
mod unicode;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub use batch::{Batch, Pragma, PragmaVisibility};
pub use interner::{Interner, MacroId};
pub use token::{Flags, Kind, Token};
pub use unicode::{explain_unknown, unmatched_quote};

use crate::diagnostics::Diagnostics;
use crate::source::{Span, Symbol, Text};
use crate::target::Dialect;
use scanner::{Cursor, Rules, Scanner};

/// A file, and how far it has been read.
#[derive(Clone, Debug)]
pub struct Input {
    text: Arc<Text>,
    /// The offset of the first byte.
    base: u32,
    cursor: Cursor,
    /// How much of the text has been released.
    released: usize,
}

impl Input {
    /// Starts at the beginning, but after a byte order mark.
    pub fn new(text: Arc<Text>, base: u32) -> Self {
        let mark = "\u{feff}".as_bytes();
        let at = if text.starts_with(mark) { mark.len() } else { 0 };
        Input { text, base, released: 0, cursor: Cursor { at, flags: Flags::START_OF_LINE } }
    }

    /// Starts in the middle of a line.
    pub fn at(text: Arc<Text>, base: u32, offset: u32) -> Self {
        Input { text, base, released: 0, cursor: Cursor { at: (offset - base) as usize, flags: Flags::empty() } }
    }

    pub fn offset(&self) -> u32 {
        self.base + self.cursor.at as u32
    }

    /// Whether no token of the current line has been read.
    pub fn is_at_line_start(&self) -> bool {
        self.cursor.flags.contains(Flags::START_OF_LINE)
    }

    /// Puts back the token that was read last.
    pub fn rewind_to(&mut self, token: Token) {
        self.cursor = Cursor { at: (token.span.start - self.base) as usize, flags: token.flags & Flags::SPACING };
    }

    /// Gives back the memory of a large file as reading leaves it behind, so that the IR can grow in its place.
    pub fn release_read_text(&mut self) {
        const STEP: usize = 1 << 20;
        // From the start each time, since macros and line numbers bring earlier pages back.
        if self.cursor.at >= self.released + STEP || (self.released > 0 && self.cursor.at == self.text.len()) {
            self.text.release(self.cursor.at);
            self.released = self.cursor.at;
        }
    }

    /// Drops what is still unread.
    pub fn exhaust(&mut self) {
        self.cursor.at = self.text.len();
    }

    /// Adds to the spacing of the next token.
    pub fn carry(&mut self, flags: Flags) {
        self.cursor.flags |= flags;
    }
}

/// What outlasts each input.
#[derive(Debug)]
pub struct Context {
    pub interner: Interner,
    pub diagnostics: Diagnostics,
    /// Set when a [`Kind::Unknown`] is made. It is an error only if it reaches the parser.
    pub made_unknown_token: bool,
    /// Set while reading text that is skipped, or that stands in no file.
    is_quiet: bool,
    /// The offsets at which something has been reported.
    reported: FxHashSet<u32>,
    rules: Rules,
}

#[derive(Debug)]
pub struct Lexer {
    pub input: Input,
    pub context: Context,
}

impl Lexer {
    pub fn new(input: Input, dialect: &Dialect, is_assembly: bool) -> Self {
        let context = Context {
            interner: Interner::new(dialect, input.text.len()),
            diagnostics: Diagnostics::default(),
            made_unknown_token: false,
            is_quiet: false,
            reported: FxHashSet::default(),
            rules: Rules::new(dialect, is_assembly),
        };
        Lexer { input, context }
    }

    #[inline(always)]
    fn scanner(&mut self) -> (Scanner<'_>, &mut Cursor) {
        let Input { text, base, cursor, .. } = &mut self.input;
        (Scanner { text, base: *base, context: &mut self.context }, cursor)
    }

    /// Appends tokens until there are `limit`, or until one may concern the preprocessor, which is returned instead:
    /// the name of a macro, a `#` or the end of the input.
    #[inline(never)]
    pub fn run(&mut self, tokens: &mut Vec<Token>, limit: usize) -> Option<Token> {
        let (mut scanner, saved) = self.scanner();
        let mut cursor = *saved;
        let mut found = None;
        while tokens.len() < limit {
            match scanner.token(&mut cursor, false) {
                (token, false) => tokens.push(token),
                (token, true) => {
                    found = Some(token);
                    break;
                }
            }
        }
        *saved = cursor;
        found
    }

    /// The next token, on whichever line.
    pub fn next_token(&mut self) -> Token {
        let (mut scanner, cursor) = self.scanner();
        scanner.token(cursor, false).0
    }

    /// The next token of a directive. At the end of the line it is [`Kind::EndOfDirective`], however often asked for.
    pub fn next_in_line(&mut self) -> Token {
        let (mut scanner, cursor) = self.scanner();
        scanner.token(cursor, true).0
    }

    /// Like [`Self::next_in_line`], but a header name (C11 6.4.7) is one [`Kind::String`], delimiters included.
    pub fn next_header_name(&mut self) -> Token {
        let (mut scanner, cursor) = self.scanner();
        scanner.header_name(cursor).unwrap_or_else(|| self.next_in_line())
    }

    /// Skips white space and comments, and gives the first byte of the next token, if there is one.
    pub fn peek(&mut self) -> Option<u8> {
        let (mut scanner, cursor) = self.scanner();
        scanner.skip_blanks(cursor, false);
        scanner.text.get(cursor.at).copied()
    }

    /// Takes a `(` if it follows the last token with nothing in between.
    pub fn take_adjacent_left_paren(&mut self) -> bool {
        let (scanner, cursor) = self.scanner();
        let (byte, next) = scanner.character(cursor.at);
        if byte == b'(' {
            cursor.at = next;
        }
        byte == b'('
    }

    /// Whether white space comes next.
    pub fn is_at_space(&self) -> bool {
        self.input.text.get(self.input.cursor.at).is_none_or(u8::is_ascii_whitespace)
    }

    /// Reads the rest of a directive as plain text.
    pub fn rest_of_line(&mut self) -> Vec<u8> {
        let (scanner, cursor) = self.scanner();
        scanner.rest_of_line(cursor)
    }

    /// The offset at which the line after the current directive starts.
    pub fn next_line_offset(&mut self) -> u32 {
        let (scanner, cursor) = self.scanner();
        scanner.base + scanner.line_break_end(cursor.at).unwrap_or(cursor.at) as u32
    }

    pub fn skip_line(&mut self) {
        self.quietly(|lexer| while lexer.next_in_line().kind != Kind::EndOfDirective {});
    }

    /// Skips the rest of a `#define` if it can hold nothing to report, and tells whether it did.
    pub fn skip_plain_line(&mut self) -> bool {
        let (mut scanner, cursor) = self.scanner();
        scanner.plain_line_end(cursor.at).map(|end| cursor.at = end).is_some()
    }

    /// Skips text without making tokens of it, up to the next directive. Gives the token after its `#`.
    pub fn skip_to_directive(&mut self) -> Option<Token> {
        self.quietly(|lexer| {
            let (mut scanner, cursor) = lexer.scanner();
            let found = scanner.next_directive(cursor.at);
            *cursor = Cursor { at: found.unwrap_or(scanner.text.len()), flags: Flags::empty() };
            found.map(|_| lexer.next_in_line())
        })
    }

    /// Reads without reporting anything.
    fn quietly<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = std::mem::replace(&mut self.context.is_quiet, true);
        let result = read(self);
        self.context.is_quiet = was_quiet;
        result
    }

    /// The tokens of text that stands in no file. They all get `span`.
    pub fn tokenize(&mut self, text: &[u8], span: Span) -> Vec<Token> {
        let mut cursor = Cursor::default();
        let tokens = std::iter::from_fn(|| Some(self.scratch_token(text, &mut cursor)));
        tokens.take_while(|token| token.kind != Kind::Eof).map(|token| Token { span, ..token }).collect()
    }

    /// The token that `text` spells, if it is exactly one. Its span is meaningless.
    pub fn single_token(&mut self, text: &[u8]) -> Option<Token> {
        // With spaces after it, a word can take the scanner's shortcut.
        let mut padded = SmallVec::<[u8; 128]>::from_slice(text);
        padded.extend_from_slice(&[b' '; scanner::WINDOW]);
        let token = self.scratch_token(&padded, &mut Cursor::default());
        let is_whole = token.span == Span { start: 0, end: text.len() as u32 };
        Some(token).filter(|token| is_whole && !matches!(token.kind, Kind::Eof | Kind::Unknown))
    }

    fn scratch_token(&mut self, text: &[u8], cursor: &mut Cursor) -> Token {
        self.quietly(|lexer| Scanner { text, base: 0, context: &mut lexer.context }.token(cursor, false).0)
    }

    #[inline]
    pub fn definition(&self, name: Symbol) -> Option<MacroId> {
        self.context.interner.entry(name).definition
    }

    pub fn spelling(&self, token: Token) -> &[u8] {
        token.spelling(self.context.interner.spellings())
    }

    /// Makes a token that is written nowhere.
    pub fn synthesize(&mut self, kind: Kind, spelling: &[u8], span: Span) -> Token {
        Token::new(kind, self.context.interner.intern(spelling), span)
    }
}
