//! Tokens to tokens (C11 6.10): translation phase 4.
//!
//! The lexer writes tokens straight into the batch that is being filled, and stops only at a macro's name, a `#` or
//! the end of a file. `macros` replaces the first, `directives` obeys the second and `files` handles the third.
//! After a fatal diagnostic, the next token is the end of the file.

mod directives;
mod files;
pub mod limits;
mod macros;
mod options;
mod print;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

pub use files::{Dependency, search_directories};
pub use options::{Language, MacroOption, Options, Queries};
pub use print::Format;

use crate::diagnostics::registry::Lexical;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::lexer::{self, Batch, Flags, Input, Kind, Lexer, Token};
use crate::source::{SourceMap, Span, Spellings, Symbol, Text};
use directives::{Conditional, Pragmas};
use files::Files;
use macros::{Expander, Macros};

/// Tokens in a batch, unless one macro expands to more. A batch fits in the processor's first cache.
const BATCH_SIZE: usize = 1024;

pub struct Preprocessor<'o> {
    options: &'o Options,
    lexer: Lexer,
    source_map: SourceMap,
    files: Files,
    macros: Macros,
    expander: Expander,
    /// The `#if` sections that are open, outermost first.
    conditionals: Vec<Conditional>,
    pragmas: Pragmas,
    /// The batch being filled. Replacement also works in the space past the finished tokens.
    output: Vec<Token>,
    /// What `-E` writes besides tokens. `None` when the tokens are for the parser.
    listing: Option<print::Listing>,
    is_stopped: bool,
}

/// What is left once the last token has been read.
#[derive(Debug)]
pub struct Preprocessed {
    pub source_map: SourceMap,
    /// The main file, then each header in the order of first inclusion.
    pub dependencies: Vec<Dependency>,
    /// Those that no batch has carried.
    pub diagnostics: Diagnostics,
}

impl<'o> Preprocessor<'o> {
    pub fn new(path: &Path, text: Text, options: &'o Options) -> Self {
        let text = Arc::new(text);
        let input = Input::new(Arc::clone(&text), 0);
        let mut lexer = Lexer::new(input, &options.dialect, options.language == Language::Assembly);
        let macros = Macros::new(&mut lexer.context.interner);
        Preprocessor {
            options,
            lexer,
            source_map: SourceMap::default(),
            files: Files::new(path, text, options),
            macros,
            expander: Expander::default(),
            conditionals: Vec::new(),
            pragmas: Pragmas::default(),
            output: Vec::new(),
            listing: None,
            is_stopped: false,
        }
    }

    /// The next tokens, in the memory of a batch that has been read. Once the input is used up, each batch is just
    /// the end of the file.
    pub fn next_batch(&mut self, spent: Batch) -> Batch {
        self.output = spent.tokens;
        self.fill();
        self.lexer.input.release_read_text();
        self.report_unknown_tokens();
        Batch {
            tokens: std::mem::take(&mut self.output),
            pragmas: std::mem::take(&mut self.pragmas.for_parser),
            diagnostics: std::mem::take(&mut self.lexer.context.diagnostics),
        }
    }

    /// The spelling of every symbol so far.
    pub fn spellings(&self) -> &Spellings {
        self.lexer.context.interner.spellings()
    }

    /// The size of all the files opened so far.
    pub fn bytes_read(&self) -> usize {
        self.files.bytes_read
    }

    pub fn main_file_size(&self) -> usize {
        self.source_map.text(self.source_map.main_file()).len()
    }

    pub fn finish(self) -> Preprocessed {
        let (source_map, diagnostics) = (self.source_map, self.lexer.context.diagnostics);
        Preprocessed { source_map, dependencies: self.files.into_dependencies(), diagnostics }
    }

    /// Starts `output` anew, and preprocesses until it holds a batch or ends with the end of the file.
    fn fill(&mut self) {
        self.output.clear();
        self.output.reserve(BATCH_SIZE + BATCH_SIZE / 4);
        self.start();
        while let Some(token) = self.lexer.run(&mut self.output, BATCH_SIZE) {
            match token.kind {
                Kind::Hash if token.flags.contains(Flags::START_OF_LINE) => self.directive(token),
                Kind::Hash => self.output.push(token),
                Kind::Eof if self.leave_file() => {}
                Kind::Eof => return self.output.push(Token { span: self.end_of_last_line(token.span), ..token }),
                _ => self.expand_outermost(token),
            }
        }
    }

    /// A message about the end of the file points before its final newline, at a line that exists.
    fn end_of_last_line(&self, end: Span) -> Span {
        let newline = Span { start: end.start.wrapping_sub(1), end: end.start };
        if self.source_map.text(newline) == b"\n" { Span { end: newline.start, ..newline } } else { end }
    }

    /// C11 6.4p2: each preprocessing token that is left must be a token.
    fn report_unknown_tokens(&mut self) {
        let lexer::Context { interner, diagnostics, made_unknown_token: true, .. } = &mut self.lexer.context else {
            return;
        };
        for token in self.output.iter().filter(|token| token.kind == Kind::Unknown) {
            lexer::explain_unknown(interner.spellings().bytes(token.symbol), token.span, diagnostics);
        }
    }

    fn report(&mut self, span: Span, kind: Lexical) -> &mut Diagnostic {
        self.lexer.context.diagnostics.report(span, kind)
    }

    /// Reports an error after which the directive or operator is dropped.
    #[cold]
    fn fail<T>(&mut self, span: Span, kind: Lexical) -> Option<T> {
        if !self.is_stopped {
            self.report(span, kind);
        }
        None
    }

    /// Reports a fatal error, and drops all input that is still unread.
    #[cold]
    fn stop<T>(&mut self, span: Span, kind: Lexical) -> Option<T> {
        self.fail::<()>(span, kind);
        self.is_stopped = true;
        self.lexer.input.exhaust();
        None
    }

    /// Reports a warning, except in a system header. It would not be shown there, and some are common enough to cost.
    fn warn(&mut self, span: Span, kind: impl FnOnce(&Self) -> Lexical) {
        if !self.files.current.presumed.is_system {
            let kind = kind(self);
            self.report(span, kind);
        }
    }

    /// The spelling of a token, for a message or a look-up by name.
    fn text(&self, token: Token) -> Cow<'_, str> {
        String::from_utf8_lossy(self.lexer.spelling(token))
    }

    fn name(&self, symbol: Symbol) -> String {
        self.spellings().text(symbol).into_owned()
    }
}
