//! Showing what the preprocessor makes: `-E`, `-dM` and `-dump-tokens`.
//!
//! `-E` also shows changes of file and some directives. Each is kept as an [`Event`], and a [`Kind::Pragma`] token
//! holds its place among the others.

mod spacing;
mod text;
mod tokens;

use std::io::{self, Write};

use super::Preprocessor;
use super::macros::Form;
use crate::diagnostics::registry::Lexical;
use crate::lexer::{self, Flags, Kind, Token};
use crate::source::{LineCounter, Presumed, Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `-E`, whose line markers `-P` leaves out. `-dD` adds the definitions.
    Text { line_markers: bool, definitions: bool },
    /// `-dM`: the macros that are defined at the end.
    Macros,
    /// `-dump-tokens`.
    Tokens,
    /// `-M`, which wants only the dependencies.
    Nothing,
}

/// Why what follows comes from another place than what went before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    Enter,
    Return,
    Rename,
    /// It claims to be the same place, so no line marker is due.
    Silent,
}

#[derive(Debug)]
enum Event {
    /// The place that the text goes on from, which is at the token's offset.
    Place { transition: Transition, presumed: Presumed, lines: LineCounter },
    /// An `#include`, whose line the output catches up with.
    Include,
    /// A line to be written as it is.
    Directive(Vec<u8>),
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Indexed by the symbols of the current batch's pragma tokens.
    events: Vec<Event>,
    definitions: bool,
    /// `--filter`: the span whose tokens alone are shown.
    only: Option<Span>,
    is_inside_only: bool,
}

impl Listing {
    /// Drops the tokens that `only` leaves out. Changes of place stay, so that lines are still counted.
    fn narrow(&mut self, tokens: &mut Vec<Token>) {
        let Some(only) = self.only else { return };
        tokens.retain(|token| match token.kind {
            Kind::Eof => true,
            Kind::Pragma => self.is_inside_only || matches!(self.events[token.symbol.index()], Event::Place { .. }),
            _ => {
                let is_kept = self.is_inside_only || token.span.start == only.start;
                self.is_inside_only = is_kept && token.span.end != only.end;
                is_kept
            }
        });
    }
}

impl Preprocessor<'_> {
    /// Preprocesses all that is left, and shows everything or `only` a part.
    pub fn print(&mut self, out: &mut dyn Write, format: Format, only: Option<Span>) -> io::Result<()> {
        let definitions = matches!(format, Format::Text { definitions: true, .. });
        self.listing = Some(Listing { definitions, only, ..Listing::default() });
        match format {
            Format::Text { line_markers, .. } => self.print_text(out, line_markers && only.is_none()),
            Format::Tokens => self.for_each_batch(|this, _| this.print_tokens(out)),
            Format::Macros => self.for_each_batch(|_, _| Ok(())).and_then(|()| self.print_macros(out)),
            Format::Nothing => self.for_each_batch(|_, _| Ok(())),
        }
    }

    /// Visits each batch while it is in `output`.
    fn for_each_batch(&mut self, mut visit: impl FnMut(&Self, &[Event]) -> io::Result<()>) -> io::Result<()> {
        loop {
            self.fill();
            self.warn_of_unmatched_quotes();
            self.listing.iter_mut().for_each(|listing| listing.narrow(&mut self.output));
            let events = self.listing.as_mut().map(|listing| std::mem::take(&mut listing.events));
            visit(self, &events.unwrap_or_default())?;
            if self.output.last().is_some_and(|last| last.kind == Kind::Eof) {
                return Ok(());
            }
        }
    }

    /// Text that is only preprocessed need not be C, so what is no token is no error.
    fn warn_of_unmatched_quotes(&mut self) {
        let context = &mut self.lexer.context;
        if context.made_unknown_token && self.options.language != super::Language::Assembly {
            for token in self.output.iter().filter(|token| token.kind == Kind::Unknown) {
                if let Some(quote) = lexer::unmatched_quote(context.interner.spellings().bytes(token.symbol)) {
                    context.diagnostics.report(token.span, Lexical::UnmatchedQuote { quote });
                }
            }
        }
    }

    fn print_macros(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let spellings = self.lexer.context.interner.spellings();
        let mut names: Vec<Symbol> =
            (0..spellings.count() as u32).map(Symbol).filter(|&it| self.is_defined(it)).collect();
        names.sort_by_key(|&name| spellings.bytes(name));
        out.write_all(&names.into_iter().filter_map(|name| self.define_line(name)).collect::<Vec<_>>().join(&b'\n'))?;
        out.write_all(b"\n")
    }

    /// The directive that would define `name` as it is defined now.
    fn define_line(&mut self, name: Symbol) -> Option<Vec<u8>> {
        let id = self.lexer.definition(name).filter(|&id| !matches!(self.macros[id].form, Form::Builtin(_)))?;
        Some([&b"#define "[..], &self.definition_text(name, id)].concat())
    }

    fn list(&mut self, offset: u32, event: Event) {
        if let Some(listing) = &mut self.listing {
            let span = Span { start: offset, end: offset };
            self.output
                .push(Token::new(Kind::Pragma, Symbol(listing.events.len() as u32), span).spaced(Flags::START_OF_LINE));
            listing.events.push(event);
        }
    }

    pub(super) fn list_transition(&mut self, offset: u32, transition: Transition) {
        if self.listing.is_some() {
            let file = &mut self.files.current;
            file.lines.line_at(offset);
            let event = Event::Place { transition, presumed: file.presumed.clone(), lines: file.lines.clone() };
            self.list(offset, event);
        }
    }

    /// The file that is named at `at` has just been entered, and its text starts at offset `start`.
    pub(super) fn list_entry(&mut self, at: Span, start: u32) {
        self.list(at.start, Event::Include);
        self.list_transition(start, Transition::Enter);
    }

    pub(super) fn list_directive(&mut self, at: Span, directive: &str, operands: &[Token]) {
        if self.listing.is_some() {
            let mut line = directive.as_bytes().to_vec();
            for (index, &token) in operands[..operands.len() - 1].iter().enumerate() {
                line.extend((index == 0 || token.follows_space()).then_some(b' '));
                line.extend_from_slice(self.lexer.spelling(token));
            }
            self.list(at.start, Event::Directive(line));
        }
    }

    /// `name` has just been defined or undefined.
    #[inline]
    pub(super) fn list_definition(&mut self, name: Token) {
        if self.listing.as_ref().is_some_and(|listing| listing.definitions) {
            let line =
                self.define_line(name.symbol).unwrap_or_else(|| [b"#undef ", self.lexer.spelling(name)].concat());
            self.list(name.span.start, Event::Directive(line));
        }
    }
}

/// A string literal that stands for `bytes`.
pub fn quoted(bytes: &[u8]) -> Vec<u8> {
    let mut literal = Vec::with_capacity(bytes.len() + 2);
    literal.push(b'"');
    for chunk in bytes.utf8_chunks() {
        for &byte in chunk.valid().as_bytes() {
            match byte {
                b'"' | b'\\' => literal.extend([b'\\', byte]),
                ..b' ' => literal.extend(format!("\\{byte:03o}").bytes()),
                _ => literal.push(byte),
            }
        }
        literal.extend(chunk.invalid().iter().flat_map(|byte| format!("\\{byte:03o}").into_bytes()));
    }
    literal.push(b'"');
    literal
}
