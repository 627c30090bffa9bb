//! Reporting a syntax error, and finding the place to go on from, so that one mistake gives one error.
//!
//! An error travels up as `Err(Reported)` to the nearest bracket, list item or statement, which skips what is left of
//! itself. Nothing more is said about the token at which that skipping ends.

use super::{Grammar, Parsed, Reported};
use crate::diagnostics::Diagnostic;
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::source::Span;
use crate::target::Standard;

impl Grammar<'_, '_> {
    /// Reports that the current token cannot be parsed, unless that only follows from an earlier error.
    #[cold]
    pub(super) fn syntax_error(&mut self, span: Span, error: Syntax) -> Option<&mut Diagnostic> {
        let token = self.token();
        let is_echo = std::mem::replace(&mut self.cursor.last_error, token.span) == token.span
            || token.kind == Kind::Unknown
            || (token.kind == Kind::Eof && self.diagnostics.has_fatal_error());
        (!is_echo || self.diagnostics.error_count() == 0).then(|| self.diagnostics.report(span, error))
    }

    /// Reports that the current token is not `what`.
    #[cold]
    pub(super) fn expected(&mut self, what: &'static str) -> Reported {
        let token = self.token();
        let found = match token.kind {
            Kind::Eof => "the file ends here".to_owned(),
            kind if kind.is_keyword() => format!("'{}' is a keyword", self.spelling(token)),
            _ => String::new(),
        };
        if let Some(diagnostic) = self.syntax_error(token.span, Syntax::Expected { what }) {
            diagnostic.label(token.span, found);
        }
        Reported
    }

    /// Reports that a token of `kind` should follow the one that was read last.
    #[cold]
    pub(super) fn missing(&mut self, kind: Kind, place: &'static str) -> Reported {
        if !kind.is_punctuator() && !kind.is_keyword() {
            return self.expected(kind.text());
        }
        let (gap, token) = (self.cursor.previous.after(), kind.text());
        let error = if place.is_empty() { Syntax::MissingToken { token } } else { Syntax::MissingIn { token, place } };
        if let Some(diagnostic) = self.syntax_error(gap, error) {
            diagnostic.fix(gap, token);
        }
        Reported
    }

    /// Notes the use of something that ISO C has only from `standard` on.
    #[inline]
    pub(super) fn introduced_in(&mut self, standard: Standard, span: Span, what: &'static str) {
        if self.dialect.standard < standard {
            let extension = match standard {
                Standard::C23 => Syntax::C23Feature { what },
                Standard::C11 => Syntax::C11Feature { what },
                _ => Syntax::C99Feature { what },
            };
            self.diagnostics.report(span, extension);
        }
    }

    /// Reads the `;` that ends a statement or declaration. If it is missing, goes on as if it were there when that
    /// is plausible, and otherwise skips to it and fails.
    #[inline(always)]
    pub(super) fn semicolon(&mut self, place: &'static str) -> Parsed<()> {
        if self.eat(Kind::Semicolon) { Ok(()) } else { self.missing_semicolon(place) }
    }

    #[cold]
    fn missing_semicolon(&mut self, place: &'static str) -> Parsed<()> {
        let token = self.token();
        if matches!(token.kind, Kind::RightParen | Kind::RightBracket) && self.peek(1).kind == Kind::Semicolon {
            if let Some(diagnostic) = self.syntax_error(token.span, Syntax::Extraneous { token: token.kind.text() }) {
                diagnostic.fix(token.span, "");
            }
        } else {
            self.missing(Kind::Semicolon, place);
            let starts_statement = token.kind.is_keyword() || token.kind == Kind::Identifier;
            if token.kind == Kind::RightBrace || (self.at_start_of_line() && starts_statement) {
                return Ok(());
            }
        }
        self.skip_statement();
        Err(Reported)
    }

    /// Reads an opening bracket, `contents` and the closing bracket. After an error, the rest is skipped.
    #[inline(always)]
    pub(super) fn bracketed<T>(&mut self, contents: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opening = self.bump();
        let result = contents(self);
        self.close(opening, result)
    }

    /// `( contents )`. `place` says where the parenthesis should have been.
    #[inline(always)]
    pub(super) fn parenthesized<T>(
        &mut self,
        place: &'static str,
        contents: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.at(Kind::LeftParen) { self.bracketed(contents) } else { Err(self.missing(Kind::LeftParen, place)) }
    }

    /// Reads the partner of `opening`, once `contents` have been parsed.
    #[inline(always)]
    pub(super) fn close<T>(&mut self, opening: Token, contents: Parsed<T>) -> Parsed<T> {
        if self.eat(partner(opening.kind)) {
            contents
        } else {
            Err(self.unclosed(opening.kind, opening.span, contents.is_ok()))
        }
    }

    #[cold]
    fn unclosed(&mut self, opening: Kind, opened_at: Span, is_first_error: bool) -> Reported {
        let closing = partner(opening);
        if self.at(Kind::Semicolon) && closing != Kind::RightBrace && self.peek(1).kind == closing {
            let semicolon = self.token().span;
            if is_first_error
                && let Some(diagnostic) =
                    self.syntax_error(semicolon, Syntax::SemicolonBefore { token: closing.text() })
            {
                diagnostic.fix(semicolon, "");
            }
            self.bump();
            self.bump();
            return Reported;
        }
        let (gap, token) = (self.cursor.previous.after(), closing.text());
        let ends_here = matches!(self.kind(), Kind::Semicolon | Kind::LeftBrace | Kind::Eof);
        if is_first_error && let Some(diagnostic) = self.syntax_error(self.token().span, Syntax::MissingToken { token })
        {
            diagnostic.note(opened_at, format!("to match this '{}'", opening.text()));
            if ends_here {
                diagnostic.fix(gap, token);
            }
        }
        self.skip_until(&[closing]);
        self.eat(closing);
        Reported
    }

    /// Skips to one of `wanted`, stepping over whole brackets. Stops early at what cannot belong to the same
    /// construct: a `;`, a closing bracket that was opened earlier, or, within parentheses, the start of a block.
    #[cold]
    pub(super) fn skip_until(&mut self, wanted: &[Kind]) {
        let is_in_parentheses = wanted.contains(&Kind::RightParen) || wanted.contains(&Kind::RightBracket);
        let (mut parentheses, mut previous) = (0_usize, Kind::Eof);
        loop {
            match self.kind() {
                kind if parentheses == 0 && wanted.contains(&kind) => break,
                Kind::Eof | Kind::Semicolon | Kind::RightBrace => break,
                Kind::LeftBrace if is_in_parentheses && parentheses == 0 && previous != Kind::RightParen => break,
                Kind::RightParen | Kind::RightBracket if is_in_parentheses && parentheses == 0 => break,
                Kind::RightParen | Kind::RightBracket => parentheses = parentheses.saturating_sub(1),
                Kind::LeftParen | Kind::LeftBracket => parentheses += 1,
                _ => {}
            }
            previous = self.kind();
            self.skip_token_or_braces();
        }
        self.cursor.last_error = self.token().span;
    }

    /// Skips what is left of a statement or declaration, with the `;` or the block that ends it.
    #[cold]
    pub(super) fn skip_statement(&mut self) {
        loop {
            self.skip_until(&[Kind::LeftBrace]);
            if !self.at(Kind::LeftBrace) {
                self.eat(Kind::Semicolon);
                return;
            }
            self.skip_token_or_braces();
            if self.at_start_of_line() && !self.at(Kind::Semicolon) && !self.at(Kind::Else) {
                return;
            }
        }
    }

    /// Skips a token, or from a `{` to its `}`.
    pub(super) fn skip_token_or_braces(&mut self) {
        if self.at(Kind::LeftBrace) {
            self.skip_brackets();
        } else {
            self.bump();
        }
    }

    /// Skips from an opening bracket to its partner, whatever lies between.
    pub(super) fn skip_brackets(&mut self) {
        let opening = self.bump().kind;
        let mut depth = 1_usize;
        while depth > 0 && !self.at(Kind::Eof) {
            let kind = self.bump().kind;
            depth = depth + usize::from(kind == opening) - usize::from(kind == partner(opening));
        }
    }
}

#[inline(always)]
fn partner(opening: Kind) -> Kind {
    match opening {
        Kind::LeftParen => Kind::RightParen,
        Kind::LeftBracket => Kind::RightBracket,
        _ => Kind::RightBrace,
    }
}
