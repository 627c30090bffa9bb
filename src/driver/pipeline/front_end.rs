//! From source text to a module. Each external declaration is parsed, checked and lowered, and then its trees are
//! thrown away, so they stay in the cache and memory grows only with the IR.

use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use bumpalo::Bump;

use super::Source;
use super::token_feed::{self, TokenFeed};
use crate::ast;
use crate::diagnostics::Diagnostics;
use crate::driver::crash;
use crate::driver::error::Result;
use crate::driver::options::Options;
use crate::driver::timing::Stopwatch;
use crate::ir::debug::DebugInfo;
use crate::ir::{Module, parallel};
use crate::lexer::{Batch, Token};
use crate::lower::{self, Lowerer};
use crate::parser::{Parser, TokenSource};
use crate::preprocessor::{Dependency, Preprocessed, Preprocessor};
use crate::sema::tree::Definition;
use crate::sema::{Sema, Warnings};
use crate::source::{SourceMap, Span, Spellings};

/// The last stage to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Parse,
    Check,
    Lower,
}

/// Sees what the stages make before it is thrown away. `()` sees nothing, and costs nothing.
pub trait Observer {
    fn before_checking(&mut self, _sema: &mut Sema) {}

    fn declaration(&mut self, _declaration: &ast::ExternalDeclaration, _spellings: &Spellings) {}

    fn after_lowering(&mut self, _lowerer: &mut Lowerer, _sema: &Sema, _spellings: &Spellings) {}

    fn after_checking(&mut self, _sema: &Sema, _spellings: &Spellings) {}

    fn keeps_tokens(&self) -> bool {
        false
    }

    /// All that the parser was given, if they were to be kept.
    fn tokens(&mut self, _tokens: Vec<Token>) {}
}

impl Observer for () {}

pub struct Translation {
    /// There is one if lowering was asked for and the program has no errors.
    pub module: Option<Module>,
    pub sources: SourceMap,
    pub dependencies: Vec<Dependency>,
    pub diagnostics: Diagnostics,
}

/// Runs only the preprocessor, which prints all tokens, or `only` some, to `sink`. Gives also the outcome of that writing.
pub fn preprocess(
    source: Source,
    options: &Options,
    only: Option<Span>,
    sink: &mut dyn Write,
) -> Result<(Preprocessed, io::Result<()>)> {
    let settings = options.for_preprocessing(source.language);
    let mut preprocessor = Preprocessor::new(&source.path, source.text, &settings);
    let printed = crash::guard(|| preprocessor.print(sink, options.preprocessed_format(), only));
    let preprocessed = preprocessor.finish();
    let printed = printed.map_err(|crash| crash.into_error(Some(&preprocessed.source_map), &source.path))?;
    Ok((preprocessed, printed))
}

/// Runs only the preprocessor, and keeps its tokens.
pub fn tokenize(source: Source, options: &Options) -> Result<(Vec<Token>, Spellings, Preprocessed)> {
    let mut preprocessor = Preprocessor::new(&source.path, source.text, &options.preprocessor);
    let mut all = Batch::default();
    let outcome = crash::guard(|| {
        while !token_feed::is_last(&all) {
            let batch = preprocessor.next_batch();
            all.tokens.extend(batch.tokens);
            all.spellings.append(&batch.spellings);
            all.diagnostics.append(batch.diagnostics);
        }
    });
    let mut preprocessed = preprocessor.finish();
    outcome.map_err(|crash| crash.into_error(Some(&preprocessed.source_map), &source.path))?;
    preprocessed.diagnostics.append(all.diagnostics);
    Ok((all.tokens, all.spellings, preprocessed))
}

/// Runs the front end as far as `depth`. Errors in the program are diagnostics, and only a crash gives `Err`.
pub fn translate(
    source: Source,
    options: &Options,
    depth: Depth,
    observer: &mut impl Observer,
    stopwatch: &mut Stopwatch,
) -> Result<Translation> {
    let settings = options.for_preprocessing(source.language);
    let preprocessor = Mutex::new(Preprocessor::new(&source.path, source.text, &settings));
    let mut stages = Stages { path: &source.path, options, depth, diagnostics: Diagnostics::default(), stopwatch };
    let module = crash::guard(|| {
        std::thread::scope(|scope| {
            let mut feed = TokenFeed::new(&preprocessor, scope);
            let mut tokens = observer.keeps_tokens().then(Vec::new);
            let mut next_batch = |spent: Batch| {
                let batch = feed.next_batch(spent);
                tokens.iter_mut().for_each(|kept| kept.extend(&batch.tokens));
                batch
            };
            let module = stages.run(&mut next_batch, observer);
            observer.tokens(tokens.unwrap_or_default());
            module
        })
    });
    let preprocessed = preprocessor.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
    let module = module.map_err(|crash| crash.into_error(Some(&preprocessed.source_map), &source.path))?;
    let mut diagnostics = stages.diagnostics;
    diagnostics.append(preprocessed.diagnostics);
    Ok(Translation { module, sources: preprocessed.source_map, dependencies: preprocessed.dependencies, diagnostics })
}

struct Stages<'a> {
    path: &'a Path,
    options: &'a Options,
    depth: Depth,
    diagnostics: Diagnostics,
    stopwatch: &'a mut Stopwatch,
}

impl Stages<'_> {
    fn run(&mut self, tokens: &mut dyn TokenSource, observer: &mut impl Observer) -> Option<Module> {
        let dialect = self.options.dialect();
        let (mut arena, mut parser, mut sema) = (Bump::new(), Parser::new(tokens, dialect), Sema::new(dialect));
        let mut lowerer = Lowerer::new(self.path.as_os_str().as_bytes().into(), dialect, self.lowering_options());
        let mut warnings = Warnings::new(&self.options.settled_policy(&mut Diagnostics::default()));
        observer.before_checking(&mut sema);
        let mut earlier_errors = 0;
        while let Some(declaration) = parser.external_declaration(&arena, &mut self.diagnostics) {
            let spellings = parser.spellings();
            observer.declaration(&declaration, spellings);
            self.stopwatch.lap("preprocess and parse");
            if self.depth >= Depth::Check {
                parallel::working_on(place_of(&declaration));
                let definitions = sema.check(declaration, &arena, spellings, &mut self.diagnostics);
                if std::mem::replace(&mut earlier_errors, self.diagnostics.error_count()) == earlier_errors {
                    definitions.iter().for_each(|it| warnings.check(it, &sema.unit, spellings, &mut self.diagnostics));
                }
                self.stopwatch.lap("check");
                if self.is_lowering() {
                    definitions.iter().for_each(|definition| lowerer.define(&sema.unit, spellings, definition));
                    self.stopwatch.lap("lower");
                }
            }
            arena.reset();
        }
        let spellings = parser.into_spellings();
        if self.depth >= Depth::Check {
            for alias in sema.finish(&spellings, &mut self.diagnostics) {
                lowerer.define(&sema.unit, &spellings, &Definition::Alias(alias));
            }
            observer.after_checking(&sema, &spellings);
            self.stopwatch.lap("check");
        }
        let module = self.is_lowering().then(|| {
            observer.after_lowering(&mut lowerer, &sema, &spellings);
            lowerer.finish(&sema.unit, spellings, &mut self.diagnostics)
        });
        self.options.discard((arena, sema));
        self.stopwatch.lap("lower");
        module.filter(|_| self.is_lowering())
    }

    /// After an error the trees may have holes, so nothing more is lowered.
    fn is_lowering(&self) -> bool {
        self.depth == Depth::Lower && self.diagnostics.error_count() == 0
    }

    fn lowering_options(&self) -> lower::Options {
        let options = self.options;
        lower::Options {
            code: options.code,
            keep_origins: options.shows_origins(),
            visibility: options.visibility,
            tls_model: options.tls_model,
            optimizing: options.optimizes(),
            fp_contract: options.fp_contract,
            debug: options.debug.then(|| self.empty_debug_info()),
        }
    }

    fn empty_debug_info(&self) -> DebugInfo {
        let options = self.options;
        let info = DebugInfo {
            main_file: self.path.into(),
            prefix_map: options.debug_prefix_map.clone(),
            dwarf_version: options.dwarf_version,
            optimized: options.optimizes(),
            ..DebugInfo::default()
        };
        let directory = options.debug_directory.clone().or_else(|| std::env::current_dir().ok());
        DebugInfo { directory: info.file_name(&directory.unwrap_or_default()), ..info }
    }
}

fn place_of(declaration: &ast::ExternalDeclaration) -> Span {
    match declaration {
        ast::ExternalDeclaration::Declaration(declaration) => declaration.span,
        ast::ExternalDeclaration::Function(function) => function.span,
        _ => Span::NONE,
    }
}
