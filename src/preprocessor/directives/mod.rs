//! Directives (C11 6.10): reading their lines, and the simple ones.
//!
//! A handler that has reported an error returns `None`, and the rest of its line is skipped.

mod condition;
mod conditional;
mod embed;
mod include;
mod line;
mod pack;
mod pragma;

pub use conditional::Conditional;
pub use pragma::Pragmas;

use super::{Language, Preprocessor};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, Token, literal, names};
use crate::target::Standard;

/// The directives that a misspelt one is compared with.
const COMMON: [&str; 12] =
    ["define", "elif", "else", "endif", "error", "if", "ifdef", "ifndef", "include", "line", "pragma", "undef"];

impl Preprocessor<'_> {
    pub(super) fn directive(&mut self, hash: Token) {
        let name = self.lexer.next_in_line();
        let is_assembly = self.options.language == Language::Assembly;
        let obeyed = match name.symbol {
            names::DEFINE => self.define(),
            names::UNDEF => self.undefine(),
            names::IF | names::IFDEF | names::IFNDEF => return self.open_conditional(hash, name),
            names::ELIF | names::ELIFDEF | names::ELIFNDEF | names::ELSE => self.end_taken_group(name),
            names::ENDIF => self.close_conditional(name),
            names::INCLUDE | names::INCLUDE_NEXT | names::IMPORT => self.include(name),
            names::EMBED => self.embed(name),
            names::LINE => self.line_directive(),
            names::ERROR | names::WARNING => return self.user_diagnostic(name),
            names::PRAGMA => {
                let operands = self.operands();
                return self.pragma(hash.span, operands);
            }
            names::IDENT | names::SCCS => return self.identification(hash),
            _ if name.kind == Kind::EndOfDirective => return,
            // In assembly, any other line that starts with `#` is a comment. It passes through.
            _ if is_assembly => {
                self.lexer.input.rewind_to(name);
                return self.output.push(hash);
            }
            _ if name.kind == Kind::Number => self.line_marker(name),
            _ => self.unknown_directive(name),
        };
        if obeyed.is_none() {
            self.lexer.skip_line();
        }
    }

    #[cold]
    fn unknown_directive(&mut self, name: Token) -> Option<()> {
        let distance = |known: &&str| strsim::osa_distance(known, &self.text(name));
        let meant = COMMON.into_iter().min_by_key(distance).filter(|known| 3 * distance(known) <= known.len());
        let suggestion = meant.map(|meant| format!(", did you mean '#{meant}'?")).unwrap_or_default();
        let diagnostic = self.report(name.span, Lexical::UnknownDirective { suggestion });
        if let Some(meant) = meant {
            diagnostic.fix(name.span, meant);
        }
        None
    }

    /// Checks that nothing is left on the line.
    #[inline]
    pub(super) fn end_directive(&mut self, directive: &'static str) {
        let token = self.lexer.next_in_line();
        if token.kind != Kind::EndOfDirective {
            self.report(token.span, Lexical::ExtraTokens { directive });
            self.lexer.skip_line();
        }
    }

    /// The rest of the line, whose last token is the end of the line.
    fn operands(&mut self) -> Vec<Token> {
        let first = self.lexer.next_in_line();
        let mut tokens = Vec::with_capacity(32);
        self.read_operands(first, &mut tokens);
        tokens
    }

    fn read_operands(&mut self, first: Token, tokens: &mut Vec<Token>) {
        tokens.push(first);
        loop {
            let next = match tokens[..] {
                [.., Token { kind: Kind::EndOfDirective, .. }] => return,
                [.., name, Token { kind: Kind::LeftParen, .. }] if self.takes_header_name(name) => {
                    self.lexer.next_header_name()
                }
                _ => self.lexer.next_in_line(),
            };
            tokens.push(next);
        }
    }

    /// The text of adjacent string literals without a prefix, if `tokens` is that and nothing else.
    pub(super) fn plain_string(&mut self, tokens: &[Token]) -> Option<String> {
        self.plain_string_bytes(tokens).map(|bytes| String::from_utf8_lossy(&bytes).into())
    }

    fn plain_string_bytes(&mut self, tokens: &[Token]) -> Option<Vec<u8>> {
        let is_plain = |&token: &Token| token.kind == Kind::String && self.lexer.spelling(token).starts_with(b"\"");
        if tokens.is_empty() || !tokens.iter().all(is_plain) {
            return None;
        }
        let context = &mut self.lexer.context;
        let pieces = tokens.iter().map(|token| (context.interner.spellings().bytes(token.symbol), token.span));
        literal::string(pieces, &self.options.dialect, &mut context.diagnostics).map(|string| string.bytes.into())
    }

    /// 6.10.5: `#error`, and C23's `#warning`.
    fn user_diagnostic(&mut self, name: Token) {
        let message = String::from_utf8_lossy(self.lexer.rest_of_line().trim_ascii()).into();
        if name.symbol == names::ERROR {
            self.report(name.span, Lexical::UserError { message });
        } else {
            self.check_c23_directive(name);
            self.report(name.span, Lexical::UserWarning { message });
        }
    }

    fn check_c23_directive(&mut self, name: Token) {
        if self.options.dialect.standard < Standard::C23 {
            self.warn(name.span, |this| Lexical::C23Directive { name: this.name(name.symbol) });
        }
    }

    /// `#ident "text"` and `#sccs "text"`, which mean nothing to the program.
    fn identification(&mut self, hash: Token) {
        let mut operands = self.operands();
        self.expand_operands(&mut operands);
        match operands[..] {
            [Token { kind: Kind::String, .. }, ..] => self.list_directive(hash.span, "#ident", &operands),
            _ => _ = self.report(operands[0].span, Lexical::InvalidIdent),
        }
    }
}
