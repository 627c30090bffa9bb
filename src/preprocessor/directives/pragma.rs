//! `#pragma` (C11 6.10.6). A pragma acts here, or goes to the parser as a token, or is ignored.

use rustc_hash::FxHashMap;

use super::pack::Packing;
use crate::diagnostics::DiagnosticPragma;
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, MacroId, Pragma, PragmaVisibility, Token};
use crate::preprocessor::Preprocessor;
use crate::preprocessor::macros::Builtin;
use crate::preprocessor::print::Transition;
use crate::source::{Span, Symbol};

#[derive(Debug, Default)]
pub struct Pragmas {
    /// Those whose tokens are in the batch being filled.
    pub for_parser: Vec<Pragma>,
    /// What `push_macro` has saved for each name.
    saved_macros: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    visibilities: Vec<PragmaVisibility>,
    pub(super) packing: Packing,
}

/// Hints to optimisers and editors that clang knows too, so `-Wunknown-pragmas` has nothing to say of them.
const HINTS: &[(&str, &str)] = &[
    ("GCC", "dependency"),
    ("GCC", "nounroll"),
    ("GCC", "unroll"),
    ("STDC", "CX_LIMITED_RANGE"),
    ("clang", "assume_nonnull"),
    ("clang", "deprecated"),
    ("clang", "final"),
    ("clang", "loop"),
    ("clang", "optimize"),
    ("clang", "unsafe_buffer_usage"),
    ("", "comment"),
    ("", "endregion"),
    ("", "mark"),
    ("", "nounroll"),
    ("", "omp"),
    ("", "region"),
    ("", "unroll"),
    ("", "unused"),
];

/// Pragmas that would change what clang makes of the program, and so must not be ignored.
const UNSUPPORTED: &[(&str, &str)] =
    &[("clang", "attribute"), ("clang", "section"), ("", "align"), ("", "ms_struct"), ("", "options")];

impl Preprocessor<'_> {
    /// Obeys the pragma at `span`. The last of its tokens is the end of the line.
    pub(in crate::preprocessor) fn pragma(&mut self, span: Span, tokens: Vec<Token>) {
        let space =
            ["GCC", "clang", "STDC"].into_iter().find(|space| self.lexer.spelling(tokens[0]) == space.as_bytes());
        let (space, rest) = space.map_or(("", &tokens[..]), |space| (space, &tokens[1..]));
        let (word, operands) = (self.text(rest[0]).into_owned(), &rest[usize::from(rest.len() > 1)..]);
        let is_listed = self.listing.is_some();
        let is_well_formed = match (space, word.as_str()) {
            ("", "once") => {
                self.once(span);
                Some(())
            }
            ("", "push_macro" | "pop_macro") => self.save_or_restore_macro(operands, word == "push_macro"),
            ("GCC" | "clang", "poison") => self.poison(operands),
            ("GCC" | "clang", "system_header") => {
                self.system_header(span);
                Some(())
            }
            _ => {
                self.list_directive(span, "#pragma", &tokens);
                match (space, word.as_str()) {
                    ("GCC" | "clang", "diagnostic") => self.diagnostic_pragma(span, operands),
                    ("GCC", "error" | "warning") | ("", "message") => self.message(rest[0], operands),
                    _ if is_listed => return,
                    name => self.parser_pragma(span, name, operands),
                }
            }
        };
        if is_well_formed.is_none() {
            self.report(rest[0].span, Lexical::MalformedPragma { name: [space, &word].join(" ").trim_start().into() });
        }
    }

    /// Passes on a pragma that concerns declarations or statements.
    fn parser_pragma(&mut self, span: Span, name: (&str, &str), operands: &[Token]) -> Option<()> {
        let pragma = match name {
            ("", "pack") => Pragma::Pack(self.pack(operands)?),
            ("", "weak") => match self.expanded(operands)[..] {
                [name, _] => Pragma::Weak { name: identifier(name)?, target: None },
                [name, Token { kind: Kind::Equal, .. }, target, _] => {
                    Pragma::Weak { name: identifier(name)?, target: Some(identifier(target)?) }
                }
                _ => return None,
            },
            ("", "redefine_extname") => match self.expanded(operands)[..] {
                [name, new, _] => Pragma::RedefineExtname { name: identifier(name)?, assembler_name: identifier(new)? },
                _ => return None,
            },
            ("GCC", "visibility") => Pragma::Visibility(self.visibility(operands)?),
            ("STDC", "FP_CONTRACT") => Pragma::FpContract(self.on_off_switch(operands, true)?),
            ("STDC", "FENV_ACCESS") => Pragma::FenvAccess(self.on_off_switch(operands, false)?),
            _ if UNSUPPORTED.contains(&name) => {
                self.report(span, Lexical::UnsupportedPragma { name: [name.0, name.1].join(" ").trim_start().into() });
                return Some(());
            }
            _ => {
                if !HINTS.contains(&name) {
                    self.warn(span, |_| Lexical::UnknownPragma);
                }
                return Some(());
            }
        };
        self.output.push(Token::new(Kind::Pragma, Symbol(self.pragmas.for_parser.len() as u32), span));
        self.pragmas.for_parser.push(pragma);
        Some(())
    }

    pub(super) fn expanded(&mut self, operands: &[Token]) -> Vec<Token> {
        let mut operands = operands.to_vec();
        self.expand_operands(&mut operands);
        operands
    }

    /// C11 6.10.6p2.
    fn on_off_switch(&self, operands: &[Token], default: bool) -> Option<bool> {
        match self.words(operands).as_str() {
            "ON" => Some(true),
            "OFF" => Some(false),
            "DEFAULT" => Some(default),
            _ => None,
        }
    }

    /// The spellings of the operands, with nothing between them.
    fn words(&self, operands: &[Token]) -> String {
        operands.iter().map(|&token| self.text(token)).collect()
    }

    fn once(&mut self, span: Span) {
        if self.files.current.presumed.depth == 0 {
            self.report(span, Lexical::HeaderPragmaInMainFile { name: "once" });
        }
        self.files.include_only_once();
    }

    fn system_header(&mut self, span: Span) {
        if self.files.current.presumed.depth == 0 {
            self.report(span, Lexical::HeaderPragmaInMainFile { name: "system_header" });
        } else {
            self.files.current.presumed.is_system = true;
            self.start_region(self.lexer.input.offset(), Transition::Rename);
        }
    }

    fn save_or_restore_macro(&mut self, operands: &[Token], is_push: bool) -> Option<()> {
        let [Token { kind: Kind::LeftParen, .. }, literal, Token { kind: Kind::RightParen, .. }, _] =
            self.expanded(operands)[..]
        else {
            return None;
        };
        let name = self.plain_string_bytes(&[literal]).filter(|name| !name.is_empty())?;
        let name = self.lexer.context.interner.intern(&name);
        let saved = self.pragmas.saved_macros.entry(name).or_default();
        if is_push {
            saved.push(self.lexer.definition(name));
        } else if let Some(definition) = saved.pop() {
            self.lexer.context.interner.bind(name, definition);
        } else {
            self.report(literal.span, Lexical::UnmatchedPop { name: "pop_macro" });
        }
        Some(())
    }

    fn poison(&mut self, operands: &[Token]) -> Option<()> {
        for &name in &operands[..operands.len() - 1] {
            let name = Some(name.symbol).filter(|_| name.kind.is_name())?;
            self.macros.bind_builtin(&mut self.lexer.context.interner, name, Builtin::Poisoned);
        }
        Some(())
    }

    fn diagnostic_pragma(&mut self, span: Span, operands: &[Token]) -> Option<()> {
        let [action, option @ .., _] = operands else { return None };
        let make = match self.lexer.spelling(*action) {
            b"push" => |_| DiagnosticPragma::Push,
            b"pop" => |_| DiagnosticPragma::Pop,
            b"ignored" => DiagnosticPragma::Ignored,
            b"warning" => DiagnosticPragma::Warning,
            b"error" => DiagnosticPragma::Error,
            b"fatal" => DiagnosticPragma::Fatal,
            _ => return None,
        };
        let flag = match make(String::new()) {
            DiagnosticPragma::Push | DiagnosticPragma::Pop => String::new(),
            _ => self.plain_string(option)?.strip_prefix("-W")?.to_owned(),
        };
        self.lexer.context.diagnostics.pragma(span, make(flag));
        Some(())
    }

    /// `message`, `GCC warning` or `GCC error`, whose text may be in parentheses.
    fn message(&mut self, word: Token, operands: &[Token]) -> Option<()> {
        let operands = self.expanded(operands);
        let message = match &operands[..] {
            [Token { kind: Kind::LeftParen, .. }, text @ .., Token { kind: Kind::RightParen, .. }, _]
            | [text @ .., _] => self.plain_string(text)?,
            [] => return None,
        };
        let is_error = self.lexer.spelling(word) == b"error";
        self.report(
            word.span,
            if is_error { Lexical::UserError { message } } else { Lexical::PragmaMessage { message } },
        );
        Some(())
    }

    /// The visibility in force after `push(...)` or `pop`.
    fn visibility(&mut self, operands: &[Token]) -> Option<Option<PragmaVisibility>> {
        let words = self.words(operands);
        let stack = &mut self.pragmas.visibilities;
        match words.as_str() {
            "push(default)" => stack.push(PragmaVisibility::Default),
            "push(hidden)" | "push(internal)" => stack.push(PragmaVisibility::Hidden),
            "push(protected)" => stack.push(PragmaVisibility::Protected),
            "pop" if stack.pop().is_some() => {}
            "pop" => _ = self.report(operands[0].span, Lexical::UnmatchedPop { name: "visibility pop" }),
            _ => return None,
        }
        Some(self.pragmas.visibilities.last().copied())
    }
}

fn identifier(token: Token) -> Option<Symbol> {
    (token.kind == Kind::Identifier).then_some(token.symbol)
}
