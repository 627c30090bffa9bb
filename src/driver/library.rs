//! The compiler as a library: text goes in, and plain data comes out. It writes no files and starts no programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::options::{Language, Options, Phase};
use super::pipeline::{self, Depth, Observer, Source, Translation};
use super::timing::Stopwatch;
use super::{command_line, error};
use crate::diagnostics::{self, Diagnostics};
use crate::lexer::{self, Kind};
use crate::source::{SourceMap, Span, Spellings};
use crate::{ast, llvm};

/// A compiler with its flags chosen. It keeps nothing from one call to the next.
///
/// Each method takes the file's `name`, which appears in messages and decides where `#include "..."` looks, and its
/// text. Only headers are read from disk.
#[derive(Clone, Debug)]
pub struct Compiler {
    options: Options,
}

/// Why there is no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A flag is unknown, refused or misused.
    #[error("{0}")]
    Flags(String),
    /// The program has errors. Its warnings are here too.
    #[error("{}", .0.iter().map(|diagnostic| diagnostic.rendered.as_str()).collect::<String>())]
    Program(Vec<Diagnostic>),
    /// The compiler itself failed.
    #[error("{0}")]
    Internal(String),
}

/// A place in a file. What a macro produces is placed where the macro was used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file's name, which `#line` can change.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: u32,
    /// Counted in bytes, from 1.
    pub column: u32,
}

/// A token after preprocessing.
#[derive(Clone, Debug)]
pub struct Token {
    /// Its name in `-dump-tokens`, such as `identifier` or `l_paren`.
    pub kind: &'static str,
    /// Its spelling.
    pub text: String,
    /// Where it starts.
    pub position: Option<Position>,
}

/// A node of the syntax tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its name in `-ast-dump`, such as `Return` or `Binary`.
    pub kind: &'static str,
    /// Its name, operator, keywords or literal, if it has any.
    pub detail: String,
    /// Where it starts.
    pub position: Option<Position>,
    /// Its parts, in the order of the source.
    pub children: Vec<Node>,
}

/// An error or a warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether it makes the compilation fail.
    pub is_error: bool,
    /// One line that says what is wrong.
    pub message: String,
    /// `None` if it is about the flags.
    pub position: Option<Position>,
    /// The whole text that the command would print, with source lines and notes.
    pub rendered: String,
}

impl Compiler {
    /// Takes flags as the command does, such as `-std=c11`, `-Wall`, `-O1` and `-Iinclude`, but no input files.
    pub fn new(flags: &[&str]) -> Result<Compiler, Error> {
        let mut options = Options { last_phase: Phase::Compile, emit_llvm: true, ..Options::default() };
        command_line::parse(flags.iter().map(OsString::from).collect(), &mut options)?;
        if let Some(input) = options.input_files().next() {
            return Err(Error::Flags(format!("'{}' is not a flag", input.display())));
        }
        Ok(Compiler { options })
    }

    /// The tokens that the parser would be given. They need not form a program.
    pub fn tokens(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Vec<Token>, Error> {
        let text = text.as_ref();
        pipeline::on_large_stack(|| {
            let (tokens, spellings, preprocessed) = pipeline::tokenize(source(name, text), &self.options)?;
            let sources = &preprocessed.source_map;
            self.accept(preprocessed.diagnostics, sources)?;
            let is_text = |token: &&lexer::Token| !matches!(token.kind, Kind::Eof | Kind::Pragma);
            let convert = |token: &lexer::Token| Token {
                kind: token.kind.name(),
                text: String::from_utf8_lossy(token.spelling(&spellings)).into_owned(),
                position: position(token.span, sources),
            };
            Ok(tokens.iter().filter(is_text).map(convert).collect())
        })
    }

    /// A tree for each external declaration. Only the syntax is checked.
    pub fn syntax_tree(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Vec<Node>, Error> {
        let text = text.as_ref();
        pipeline::on_large_stack(|| {
            let mut trees = Trees(Vec::new());
            let translation = self.translate(source(name, text), Depth::Parse, &mut trees)?;
            self.accept(translation.diagnostics, &translation.sources)?;
            Ok(trees.0.into_iter().map(|tree| node(tree, &translation.sources)).collect())
        })
    }

    /// The errors and warnings of `-fsyntax-only`. A faulty program is no [`Error`] here.
    pub fn diagnostics(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Vec<Diagnostic>, Error> {
        let text = text.as_ref();
        pipeline::on_large_stack(|| {
            let translation = self.translate(source(name, text), Depth::Check, &mut ())?;
            Ok(self.judge(translation.diagnostics, &translation.sources))
        })
    }

    /// The text of `-S -emit-llvm`.
    pub fn llvm_ir(&self, name: &str, text: impl AsRef<[u8]>) -> Result<String, Error> {
        let text = text.as_ref();
        pipeline::on_large_stack(|| {
            let Translation { module, sources, diagnostics, .. } =
                self.translate(source(name, text), Depth::Lower, &mut ())?;
            let warnings = self.accept(diagnostics, &sources)?;
            let mut module = module.ok_or(Error::Program(warnings))?;
            pipeline::optimize(&mut module, &sources, &self.options, &mut Stopwatch::new(false))?;
            let (mut ir, settings) = (Vec::new(), self.options.for_llvm(&sources));
            let printed = pipeline::guard(name.as_bytes(), &sources, || llvm::print(&module, &settings, &mut ir))?;
            printed.map_err(|error| Error::Internal(error.to_string()))?;
            Ok(String::from_utf8_lossy(&ir).into_owned())
        })
    }

    fn translate(&self, source: Source, depth: Depth, observer: &mut impl Observer) -> error::Result<Translation> {
        pipeline::translate(source, &self.options, depth, observer, &mut Stopwatch::new(false))
    }

    /// Gives the warnings, unless there is an error.
    fn accept(&self, reported: Diagnostics, sources: &SourceMap) -> Result<Vec<Diagnostic>, Error> {
        let shown = self.judge(reported, sources);
        if shown.iter().any(|diagnostic| diagnostic.is_error) { Err(Error::Program(shown)) } else { Ok(shown) }
    }

    fn judge(&self, reported: Diagnostics, sources: &SourceMap) -> Vec<Diagnostic> {
        let report = self.options.report(reported, sources);
        let convert = |item: &diagnostics::Item| Diagnostic {
            is_error: item.severity > diagnostics::Severity::Warning,
            message: item.diagnostic.message.clone(),
            position: position(item.diagnostic.span, sources),
            rendered: report.item_text(item),
        };
        report.items.iter().map(convert).collect()
    }
}

impl From<error::Error> for Error {
    fn from(error: error::Error) -> Error {
        match &error {
            error::Error::Internal { place, .. } => Error::Internal(format!("{place}: {error}")),
            _ => Error::Flags(error.to_string()),
        }
    }
}

struct Trees(Vec<ast::dump::Node>);

impl Observer for Trees {
    fn declaration(&mut self, declaration: &ast::ExternalDeclaration, spellings: &Spellings) {
        self.0.push(ast::dump::Node::of_declaration(declaration, spellings));
    }
}

fn source(name: &str, text: &[u8]) -> Source {
    Source::new(Path::new(name), text.to_vec().into(), Language::C)
}

fn node(tree: ast::dump::Node, sources: &SourceMap) -> Node {
    let children = tree.children.into_iter().map(|child| node(child, sources)).collect();
    Node { kind: tree.kind, detail: tree.detail, position: position(tree.span, sources), children }
}

fn position(span: Span, sources: &SourceMap) -> Option<Position> {
    sources.locate(span).map(|at| Position { file: at.path.into(), line: at.line, column: at.column })
}
