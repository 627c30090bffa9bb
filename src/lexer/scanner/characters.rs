//! Translation phases 1 and 2 (C11 5.1.1.2): line breaks, trigraphs and line splices.

use std::borrow::Cow;

use super::{Cursor, Scanner};
use crate::diagnostics::registry::Lexical;

pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub fn is_horizontal_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0b' | b'\x0c')
}

/// C11 5.2.1.1: what the trigraph at the start of `text` stands for.
fn trigraph(text: &[u8]) -> Option<u8> {
    let [b'?', b'?', last, ..] = text else { return None };
    b"=(/)'<!>-".iter().position(|known| known == last).map(|index| b"#[\\]^{|}~"[index])
}

impl<'a> Scanner<'a> {
    /// The character at `at` and the position after it. The end of the text reads as a line break of no length.
    #[inline]
    pub fn character(&self, at: usize) -> (u8, usize) {
        match self.text.get(at) {
            Some(b'\\' | b'?') => self.translated_character(at),
            Some(&byte) => (byte, at + 1),
            None => (b'\n', at),
        }
    }

    fn translated_character(&self, mut at: usize) -> (u8, usize) {
        while let Some(end) = self.splice_end(at) {
            at = end;
        }
        match (self.text.get(at), self.active_trigraph(at)) {
            (_, Some(replacement)) => (replacement, at + 3),
            (Some(&byte), None) => (byte, at + 1),
            (None, None) => (b'\n', at),
        }
    }

    fn active_trigraph(&self, at: usize) -> Option<u8> {
        trigraph(&self.text[at..]).filter(|_| self.context.rules.trigraphs)
    }

    /// The position after the line break at `at`, if there is one.
    pub fn line_break_end(&self, at: usize) -> Option<usize> {
        match self.text[at..] {
            [b'\r', b'\n', ..] => Some(at + 2),
            [b'\n' | b'\r', ..] => Some(at + 1),
            _ => None,
        }
    }

    /// The position after the line splice at `at`, if there is one. As in GNU C, spaces may follow its backslash.
    pub(super) fn splice_end(&self, at: usize) -> Option<usize> {
        let after = match self.text.get(at)? {
            b'\\' => at + 1,
            b'?' if self.active_trigraph(at) == Some(b'\\') => at + 3,
            _ => return None,
        };
        self.line_break_end(after + self.text[after..].iter().take_while(|&&byte| is_horizontal_space(byte)).count())
    }

    /// The start of the line splice that ends at `end`, if there is one.
    pub(super) fn splice_start(&self, end: usize) -> Option<usize> {
        let ([line @ .., b'\r', b'\n'] | [line @ .., b'\n' | b'\r']) = &self.text[..end] else { return None };
        match &line[..line.iter().rposition(|&byte| !is_horizontal_space(byte))? + 1] {
            [before @ .., b'\\'] => Some(before.len()),
            [before @ .., b'?', b'?', b'/'] if self.context.rules.trigraphs => Some(before.len()),
            _ => None,
        }
    }

    /// The characters of the token that lies between two positions.
    #[inline]
    pub(super) fn spelling(&mut self, start: usize, end: usize) -> Cow<'a, [u8]> {
        let saved = &self.text[start..end];
        if memchr::memchr3(b'\n', b'\r', b'?', saved).is_none() {
            return Cow::Borrowed(saved);
        }
        self.report_translations(start, end);
        let (mut at, mut spelling) = (start, Vec::with_capacity(saved.len()));
        while at < end {
            let (byte, next) = self.character(at);
            // A splice at the very end has no character after it within the token.
            spelling.extend((next <= end && !is_line_break(byte)).then_some(byte));
            at = next;
        }
        Cow::Owned(spelling)
    }

    /// Warns of the trigraphs and sloppy splices that start between two positions.
    pub(super) fn report_translations(&mut self, start: usize, end: usize) {
        for at in start..end {
            match trigraph(&self.text[at..]) {
                Some(replacement) if self.context.rules.trigraphs => {
                    self.report(at, at + 3, Lexical::TrigraphConverted { replacement: replacement.into() });
                }
                Some(_) => self.report(at, at + 3, Lexical::TrigraphIgnored),
                None if self.splice_end(at).is_some() && is_horizontal_space(self.text[at + 1]) => {
                    self.report(at + 1, at + 2, Lexical::SpaceInSplice);
                }
                None => {}
            }
        }
    }

    /// Moves to the end of the line, and gives the characters passed.
    pub fn rest_of_line(&self, cursor: &mut Cursor) -> Vec<u8> {
        let mut line = Vec::new();
        loop {
            match self.character(cursor.at) {
                (b'\n' | b'\r', _) => return line,
                (byte, next) => {
                    line.push(byte);
                    cursor.at = next;
                }
            }
        }
    }
}
