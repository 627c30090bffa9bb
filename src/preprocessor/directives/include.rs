//! `#include` (C11 6.10.2), with GNU C's `#include_next` and `#import`, and `__has_include`.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, Token, names};
use crate::preprocessor::Preprocessor;
use crate::preprocessor::files::{Found, HeaderName};

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, directive: Token) -> Option<()> {
        let mut operands = self.header_operands();
        let header = self.take_header_name(&mut operands)?;
        if operands.len() > 1 {
            self.report(operands[0].span, Lexical::ExtraTokens { directive: names::ALL[directive.symbol.index()] });
        }
        if self.expander.in_arguments {
            return self.fail(directive.span, Lexical::IncludeInArguments);
        }
        if directive.symbol != names::INCLUDE {
            self.warn(directive.span, |this| Lexical::ExtensionDirective { name: this.name(directive.symbol) });
        }
        let found = self.find_header(&header, directive.symbol == names::INCLUDE_NEXT)?;
        let found = found.or_else(|| self.missing_header(&header))?;
        self.include_file(found, header.span, directive.symbol == names::IMPORT);
        Some(())
    }

    /// `__has_include ( operands )`.
    pub(in crate::preprocessor) fn has_include(&mut self, mut operands: Vec<Token>, is_next: bool) -> Option<bool> {
        self.expand_operands(&mut operands);
        let header = self.take_header_name(&mut operands)?;
        if operands.len() > 1 {
            return self
                .fail(operands[0].span, Lexical::ExpectedAfter { expected: "')'", after: "__has_include".into() });
        }
        Some(self.find_header(&header, is_next)?.is_some())
    }

    /// The rest of a line that starts with a header name, or with macros that make one.
    pub(super) fn header_operands(&mut self) -> Vec<Token> {
        let (first, mut operands) = (self.lexer.next_header_name(), Vec::new());
        self.read_operands(first, &mut operands);
        self.expand_operands(&mut operands);
        operands
    }

    /// 6.10.2p4: the tokens from `<` to `>` are joined, with a space wherever there was any.
    pub(super) fn take_header_name(&mut self, operands: &mut Vec<Token>) -> Option<HeaderName> {
        let first = operands[0];
        let length = match (first.kind, self.lexer.spelling(first)) {
            (Kind::String, [b'"' | b'<', ..]) => Some(1),
            (Kind::Less, _) => operands.iter().position(|token| token.kind == Kind::Greater).map(|last| last + 1),
            _ => None,
        };
        let Some(length) = length else { return self.fail(first.span, Lexical::ExpectedHeaderName) };
        let (span, mut text) = (first.span.to(operands[length - 1].span), Vec::new());
        for token in operands.drain(..length) {
            text.extend((token.follows_space() && !text.is_empty()).then_some(b' '));
            text.extend_from_slice(self.lexer.spelling(token));
        }
        let is_angled = text.remove(0) == b'<';
        text.pop();
        if text.is_empty() {
            return self.fail(span, Lexical::EmptyHeaderName);
        }
        Some(HeaderName { path: PathBuf::from(OsString::from_vec(text)), is_angled, span })
    }

    /// Searches for a header. It is fatal if one is there but cannot be read.
    fn find_header(&mut self, header: &HeaderName, is_next: bool) -> Option<Option<Found>> {
        if is_next && self.files.current.presumed.depth == 0 {
            self.report(header.span, Lexical::IncludeNextInMainFile);
        }
        self.files.find(header, is_next).map(Some).unwrap_or_else(|(path, error)| {
            self.stop(
                header.span,
                Lexical::UnreadableHeader { path: path.display().to_string(), reason: error.to_string() },
            )
        })
    }

    pub(super) fn missing_header<T>(&mut self, header: &HeaderName) -> Option<T> {
        if self.options.allow_missing_headers {
            self.files.note_missing(header);
            return None;
        }
        self.stop(header.span, Lexical::HeaderNotFound { path: header.path.display().to_string() })
    }
}
