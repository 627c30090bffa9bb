//! The operators `#` (C11 6.10.3.2) and `##` (6.10.3.3), which work on the end of the output.

use smallvec::SmallVec;

use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, Kind, Token};
use crate::preprocessor::{Language, Preprocessor, limits};
use crate::source::Span;

type Buffer = SmallVec<[u8; 128]>;

impl Preprocessor<'_> {
    /// Replaces the output from `start` on with a string literal that spells it.
    pub(super) fn stringize(&mut self, start: usize, span: Span) {
        let mut text = Buffer::from_slice(b"\"");
        for &token in &self.output[start..] {
            if token.follows_space() && !matches!(text[..], [b'"'] | [.., b' ']) {
                text.push(b' ');
            }
            let spelling = self.lexer.spelling(token);
            if matches!(token.kind, Kind::String | Kind::Character) {
                for &byte in spelling {
                    text.extend(matches!(byte, b'"' | b'\\').then_some(b'\\'));
                    text.push(byte);
                }
            } else {
                text.extend_from_slice(spelling);
            }
        }
        if text.last() == Some(&b' ') {
            text.pop();
        }
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            self.report(span, Lexical::StringizedBackslash);
            text.pop();
        }
        text.push(b'"');
        self.output.truncate(start);
        if self.count_synthesized(text.len(), span).is_some() {
            let literal = self.lexer.synthesize(Kind::String, &text, span);
            self.output.push(literal);
        }
    }

    /// Joins the token of the output at `right` to the one before it.
    pub(super) fn paste(&mut self, right: usize, span: Span) {
        let (first, second) = (self.output[right - 1], self.output[right]);
        let joined = match (first.kind, second.kind) {
            (Kind::Placemarker, _) => Some(second),
            (_, Kind::Placemarker) => Some(first),
            _ => self.join(first, second, span),
        };
        match joined {
            Some(joined) => {
                self.output[right - 1] = joined.spaced(first.flags);
                self.output.remove(right);
            }
            None => self.output[right] = second.spaced(Flags::empty()),
        }
    }

    fn join(&mut self, first: Token, second: Token, span: Span) -> Option<Token> {
        let mut text = Buffer::from_slice(self.lexer.spelling(first));
        text.extend_from_slice(self.lexer.spelling(second));
        self.count_synthesized(text.len(), span)?;
        let joined = self.lexer.single_token(&text);
        // Assembly has other tokens than C, so there `##` may just put two side by side.
        if joined.is_none() && self.options.language != Language::Assembly {
            self.report(span, Lexical::InvalidPaste { text: String::from_utf8_lossy(&text).into() });
        }
        joined.map(|token| Token { span, ..token })
    }

    fn count_synthesized(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.expander.synthesized_bytes += bytes;
        if self.expander.synthesized_bytes > limits::SYNTHESIZED_BYTES {
            let (what, limit) = ("bytes in tokens made by '#' and '##'", limits::SYNTHESIZED_BYTES);
            return self.stop(span, Lexical::LimitExceeded { what, limit });
        }
        Some(())
    }
}
