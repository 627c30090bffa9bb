//! Passing over text without making tokens of it: groups that `#if` excludes, and macros that may never be used.
//!
//! Comments and literals must still be recognised, since they hide line breaks and `#` (C11 6.10.1p6).

use super::Scanner;
use super::characters::{is_horizontal_space, is_line_break};
use crate::source::chunk;
use crate::target::Standard;

impl Scanner<'_> {
    /// The position after the next `#` that starts a directive.
    pub fn next_directive(&mut self, mut at: usize) -> Option<usize> {
        // The end of the latest comment that has no token before it on its line.
        let mut after_leading_comment = 0;
        loop {
            let start = chunk::find(self.text, at, [b'#', b'/', b'"', b'\'', b'%', b'?']);
            if start == self.text.len() {
                return None;
            }
            let (byte, next) = self.character(start);
            at = match (byte, self.character(next)) {
                (b'#', (b'#', after)) => after,
                (b'#', _) if self.starts_line(start, after_leading_comment) => return Some(next),
                (b'%', (b':', after))
                    if self.context.rules.digraphs && self.starts_line(start, after_leading_comment) =>
                {
                    return Some(after);
                }
                (b'/', _) => match self.comment_end(next - 1) {
                    Some(end) if self.starts_line(start, after_leading_comment) => {
                        after_leading_comment = end;
                        end
                    }
                    end => end.unwrap_or(next),
                },
                (b'\'', _) if self.is_digit_separator(start) => next,
                (b'"' | b'\'', _) => self.closing_quote(byte, next).unwrap_or_else(|line_end| line_end),
                _ => next,
            };
        }
    }

    /// Whether only blanks lie between `at` and the start of its line, or between it and `after_leading_comment`.
    fn starts_line(&self, mut at: usize, after_leading_comment: usize) -> bool {
        loop {
            at -= self.text[..at].iter().rev().take_while(|&&byte| is_horizontal_space(byte)).count();
            if at == 0 || at == after_leading_comment {
                return true;
            }
            match self.splice_start(at) {
                Some(splice) => at = splice,
                None => return is_line_break(self.text[at - 1]),
            }
        }
    }

    /// Whether the apostrophe at `at` stands within a C23 number.
    fn is_digit_separator(&self, at: usize) -> bool {
        let word = self.text[..at].iter().rev().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'\'');
        self.context.rules.standard >= Standard::C23
            && self.is_word_character(at + 1)
            && word.last().is_some_and(u8::is_ascii_digit)
    }

    /// The end of the logical line, unless a replacement list there might break a rule: it has `#`, `%:`, a trigraph,
    /// `__VA_ARGS__`, `__VA_OPT__` or an unterminated literal.
    pub fn plain_line_end(&mut self, mut at: usize) -> Option<usize> {
        loop {
            at = chunk::find(self.text, at, [b'\n', b'\r', b'/', b'\\', b'#', b'%', b'?', b'"', b'\'', b'V']);
            at = match self.text[at..] {
                [] | [b'\n' | b'\r', ..] => return Some(at),
                [b'/', ..] => self.comment_end(at).unwrap_or(at + 1),
                [b'\\', ..] => self.line_break_end(at + 1).filter(|_| self.is_splice_between_tokens(at))?,
                [b'"', ..] => self.closing_quote(b'"', at + 1).ok()?,
                [b'#' | b'\'', ..] | [b'%', b':', ..] | [b'?', b'?', ..] | [b'V', b'A', b'_', ..] => return None,
                _ => at + 1,
            };
        }
    }

    fn is_splice_between_tokens(&self, at: usize) -> bool {
        matches!(self.text[..at], [.., b' ' | b'\t' | b')' | b';' | b',' | b'{' | b'}'])
    }
}
