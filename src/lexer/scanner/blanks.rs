//! What lies between tokens: white space, line splices and comments (C11 6.4.9).

use super::{Cursor, Scanner};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, unicode};
use crate::source::chunk::{self, Chunk};

impl Scanner<'_> {
    /// Moves to the next token, or in a directive at most to the end of the line. Tells whether it moved.
    #[inline]
    pub fn skip_blanks(&mut self, cursor: &mut Cursor, in_directive: bool) -> bool {
        let start = cursor.at;
        while let Some(&byte) = self.text.get(cursor.at) {
            let at = cursor.at;
            let (end, flags) = match byte {
                b' ' | b'\t' => (Some(chunk::run_end(self.text, at, Chunk::blank_length)), Flags::LEADING_SPACE),
                b'\n' | b'\r' if !in_directive => {
                    *cursor = Cursor { at: at + 1, flags: Flags::START_OF_LINE };
                    continue;
                }
                b'/' => (self.comment_end(at), Flags::LEADING_SPACE),
                b'\\' | b'?' => (self.splice_end(at).inspect(|&end| self.report_translations(at, end)), Flags::empty()),
                b'\0' | b'\x0b' | b'\x0c' | b'\x1a' | 0x80.. => (self.rare_space_end(at), Flags::LEADING_SPACE),
                _ => break,
            };
            let Some(end) = end else { break };
            *cursor = Cursor { at: end, flags: cursor.flags | flags };
        }
        cursor.at != start
    }

    fn rare_space_end(&mut self, at: usize) -> Option<usize> {
        match self.text[at] {
            b'\0' => {
                let end = at + self.text[at..].iter().take_while(|&&byte| byte == 0).count();
                self.report(at, end, Lexical::NullCharacter);
                Some(end)
            }
            // Control-Z, with which DOS editors end a file.
            b'\x1a' => self.text[at + 1..].trim_ascii_start().is_empty().then_some(at + 1),
            0x80.. => {
                let space = unicode::leading_character(&self.text[at..]).filter(|&it| unicode::is_space(it))?;
                let end = at + space.len_utf8();
                self.report(at, end, Lexical::UnicodeWhitespace { code: space.into() });
                Some(end)
            }
            _ => Some(at + 1),
        }
    }

    /// Where the comment ends, if the slash at `start` opens one.
    #[inline]
    pub(super) fn comment_end(&mut self, start: usize) -> Option<usize> {
        match self.character(start + 1) {
            (b'*', body) => Some(self.block_comment_end(start, body)),
            (b'/', body) if self.context.rules.line_comments => Some(self.line_comment_end(body)),
            // In C89 `a //* comment */ b` is a division. Any other `//` would be an error, so it may be a comment.
            (b'/', body) if self.character(body).0 != b'*' => {
                self.report(start, body, Lexical::LineComment);
                Some(self.line_comment_end(body))
            }
            _ => None,
        }
    }

    /// Looks for slashes, since comments are full of stars.
    fn block_comment_end(&mut self, start: usize, body: usize) -> usize {
        let mut at = body;
        while let Some(distance) = memchr::memchr(b'/', &self.text[at..]) {
            let mut before = at + distance;
            at = before + 1;
            while let Some(splice) = self.splice_start(before).filter(|&splice| splice >= body) {
                before = splice;
            }
            if before > body && self.text[before - 1] == b'*' {
                return at;
            }
            if self.text[at..].starts_with(b"*") && !self.text[at..].starts_with(b"*/") {
                self.report(at - 1, at + 1, Lexical::NestedComment);
            }
        }
        self.report(start, body, Lexical::UnterminatedComment);
        self.text.len()
    }

    /// The position of the line break that ends the comment.
    fn line_comment_end(&mut self, mut at: usize) -> usize {
        loop {
            let end = chunk::find(self.text, at, [b'\n', b'\r']);
            let Some(next_line) = self.line_break_end(end) else { return end };
            let Some(splice) = self.splice_start(next_line) else { return end };
            if !self.text[next_line..].trim_ascii_start().starts_with(b"//") {
                self.report(splice, splice + 1, Lexical::MultiLineComment);
            }
            at = next_line;
        }
    }
}
