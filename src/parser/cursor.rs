//! Looking at tokens and stepping over them.

use smallvec::SmallVec;

use super::{Grammar, Parsed};
use crate::ast::{Name, StringLiteral, StringPiece};
use crate::lexer::{Flags, Kind, Token};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Cursor {
    pub buffer: Vec<Token>,
    pub position: usize,
    /// A copy of `buffer[position]`.
    token: Token,
    /// Its kind again, which can be tested without waiting for that copy.
    kind: Kind,
    /// The last token that was read.
    pub previous: Span,
    /// The token at which the last mistake was found or skipped to. A second error there would be an echo.
    pub last_error: Span,
}

impl<'a> Grammar<'_, 'a> {
    /// Fetches the first token, if that has not been done.
    pub(super) fn start(&mut self) {
        if self.cursor.buffer.is_empty() {
            self.load_token();
        }
    }

    #[inline(always)]
    fn load_token(&mut self) {
        loop {
            match self.cursor.buffer.get(self.cursor.position) {
                Some(token) => return (self.cursor.kind, self.cursor.token) = (token.kind, *token),
                None => self.refill(),
            }
        }
    }

    #[inline(always)]
    pub(super) fn token(&self) -> Token {
        Token { kind: self.cursor.kind, ..self.cursor.token }
    }

    #[inline(always)]
    pub(super) fn kind(&self) -> Kind {
        self.cursor.kind
    }

    #[inline(always)]
    pub(super) fn at(&self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub(super) fn at_start_of_line(&self) -> bool {
        self.token().flags.contains(Flags::START_OF_LINE)
    }

    /// The token that is `distance` after the current one.
    #[inline(always)]
    pub(super) fn peek(&mut self, distance: usize) -> Token {
        loop {
            match self.cursor.buffer.get(self.cursor.position + distance) {
                Some(&token) => return token,
                None => self.refill(),
            }
        }
    }

    /// The current token and at least `distance` more.
    pub(super) fn ahead(&mut self, distance: usize) -> &[Token] {
        self.peek(distance);
        &self.cursor.buffer[self.cursor.position..]
    }

    /// Reads `count` tokens, which have been looked at.
    #[inline(always)]
    pub(super) fn bump_many(&mut self, count: usize) {
        self.cursor.position += count;
        self.cursor.previous = self.cursor.buffer[self.cursor.position - 1].span;
        self.load_token();
    }

    /// Reads the current token.
    #[inline(always)]
    pub(super) fn bump(&mut self) -> Token {
        let token = self.token();
        self.cursor.previous = token.span;
        self.cursor.position += 1;
        self.load_token();
        token
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.bump();
        }
        is_there
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: Kind) -> Parsed<Span> {
        self.expect_in(kind, "")
    }

    /// Like [`Self::expect`]. `place` finishes the message, as in "after 'if'".
    #[inline]
    pub(super) fn expect_in(&mut self, kind: Kind, place: &'static str) -> Parsed<Span> {
        if self.at(kind) { Ok(self.bump().span) } else { Err(self.missing(kind, place)) }
    }

    /// Puts `token` before the current one.
    pub(super) fn insert_token(&mut self, token: Token) {
        self.cursor.buffer.insert(self.cursor.position, token);
        self.load_token();
    }

    /// From `start` to the end of the last token that was read.
    #[inline(always)]
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.cursor.previous)
    }

    /// Reads the current token as a name.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Name {
        let Token { symbol, span, .. } = self.bump();
        Name { symbol, span }
    }

    #[inline]
    pub(super) fn identifier(&mut self) -> Parsed<Name> {
        if self.at(Kind::Identifier) { Ok(self.name()) } else { Err(self.expected("identifier")) }
    }

    /// C11 6.4.5p5: one or more adjacent string literal tokens.
    pub(super) fn string_literal(&mut self) -> Parsed<StringLiteral<'a>> {
        let mut pieces = SmallVec::<[StringPiece; 4]>::new();
        while self.at(Kind::String) {
            let Token { symbol, span, .. } = self.bump();
            pieces.push(StringPiece { spelling: symbol, span });
        }
        if pieces.is_empty() { Err(self.expected("string literal")) } else { Ok(self.list(&pieces)) }
    }

    /// `item`, one or more times with commas between.
    #[inline]
    pub(super) fn comma_separated<T: Copy>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let mut items = SmallVec::<[T; 8]>::new();
        loop {
            items.push(item(self)?);
            if !self.eat(Kind::Comma) {
                return Ok(self.list(&items));
            }
        }
    }

    /// The spelling of a token, for a message.
    pub(super) fn spelling(&self, token: Token) -> String {
        String::from_utf8_lossy(token.spelling(self.source.spellings())).into_owned()
    }
}
