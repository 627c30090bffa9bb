//! From source text to a module. Each external declaration is parsed, checked and lowered, and then its trees are
//! thrown away, so they stay in the cache and memory grows only with the IR.

use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Mutex;

use super::Source;
use super::feed::Feed;
use super::reader::{Parcel, Reader};
use crate::ast::{self, Arena};
use crate::diagnostics::{Diagnostics, Policy};
use crate::driver::crash;
use crate::driver::error::Result;
use crate::driver::options::Options;
use crate::driver::timing::Stopwatch;
use crate::ir::{Module, parallel};
use crate::lexer::{Batch, Token};
use crate::lower::Lowerer;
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
        while !all.is_last() {
            let batch = preprocessor.next_batch(Batch::default());
            all.tokens.extend(batch.tokens);
            all.diagnostics.append(batch.diagnostics);
        }
    });
    let spellings = preprocessor.spellings().clone();
    let mut preprocessed = preprocessor.finish();
    outcome.map_err(|crash| crash.into_error(Some(&preprocessed.source_map), &source.path))?;
    preprocessed.diagnostics.append(all.diagnostics);
    Ok((all.tokens, spellings, preprocessed))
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
    let mut preprocessor = Preprocessor::new(&source.path, source.text, &settings);
    let policy = options.settled_policy(&mut Diagnostics::default());
    let reader = Reader::new(&mut preprocessor, options.dialect(), Diagnostics::filtered_by(policy.clone()));
    let (reader, mut stages) = (Mutex::new(reader), Stages::new(&source.path, options, policy, depth, stopwatch));
    let finished = crash::guard(|| {
        std::thread::scope(|scope| {
            stages.read_all(Feed::new(&reader, scope), observer);
            stages.finish(observer)
        })
    });
    options.discard(reader);
    let preprocessed = preprocessor.finish();
    let (module, mut diagnostics) =
        finished.map_err(|crash| crash.into_error(Some(&preprocessed.source_map), &source.path))?;
    diagnostics.append(preprocessed.diagnostics);
    Ok(Translation { module, sources: preprocessed.source_map, dependencies: preprocessed.dependencies, diagnostics })
}

/// The stages after the parser.
struct Stages<'a> {
    options: &'a Options,
    depth: Depth,
    stopwatch: &'a mut Stopwatch,
    spellings: Spellings,
    diagnostics: Diagnostics,
    sema: Sema,
    warnings: Warnings,
    lowerer: Lowerer,
}

impl<'a> Stages<'a> {
    fn new(path: &Path, options: &'a Options, policy: Policy, depth: Depth, stopwatch: &'a mut Stopwatch) -> Self {
        Stages {
            options,
            depth,
            stopwatch,
            spellings: Spellings::with_capacity(Spellings::USUAL_COUNT),
            sema: Sema::new(options.dialect()),
            warnings: Warnings::new(Some(&policy)),
            diagnostics: Diagnostics::filtered_by(policy),
            lowerer: Lowerer::new(path.as_os_str().as_bytes().into(), options.dialect(), options.for_lowering(path)),
        }
    }

    fn read_all(&mut self, mut feed: Feed, observer: &mut impl Observer) {
        observer.before_checking(&mut self.sema);
        let (mut arena, mut spent) = (Arena::default(), None);
        while spent.as_ref().is_none_or(|parcel: &Parcel| !parcel.is_last) {
            let mut parcel = feed.next_parcel(spent);
            self.stopwatch.lap("preprocess and parse");
            self.spellings.append(&parcel.spellings);
            let mut reported = std::mem::take(&mut parcel.diagnostics);
            self.diagnostics.take_pragmas(&mut reported);
            // A parcel's errors came with its last declaration, or else with the end of the file.
            let has_faulty_end = reported.error_count() > 0 && !parcel.is_last;
            let (sound, faulty) =
                parcel.declarations().split_at(parcel.declarations().len() - usize::from(has_faulty_end));
            sound.iter().for_each(|&declaration| self.take(declaration, true, &mut arena, observer));
            self.diagnostics.append(reported);
            faulty.iter().for_each(|&declaration| self.take(declaration, false, &mut arena, observer));
            spent = Some(parcel);
        }
    }

    /// Takes one external declaration through the stages. `arena` is for its typed tree.
    fn take(
        &mut self,
        declaration: ast::ExternalDeclaration,
        is_sound: bool,
        arena: &mut Arena,
        observer: &mut impl Observer,
    ) {
        observer.declaration(&declaration, &self.spellings);
        if self.depth >= Depth::Check {
            arena.reset();
            parallel::working_on(place_of(&declaration));
            let earlier_errors = self.diagnostics.error_count();
            let definitions = self.sema.check(declaration, arena, &self.spellings, &mut self.diagnostics);
            if is_sound && self.diagnostics.error_count() == earlier_errors {
                self.define(definitions);
            }
            self.stopwatch.lap("check");
        }
    }

    /// `definitions` have no errors of their own.
    fn define(&mut self, definitions: &[Definition]) {
        for definition in definitions {
            self.warnings.check(definition, &self.sema.unit, &self.spellings, &mut self.diagnostics);
            self.stopwatch.lap("check");
            if self.is_lowering() {
                self.lowerer.define(&self.sema.unit, &self.spellings, definition);
                self.stopwatch.lap("lower");
            }
        }
    }

    fn finish(mut self, observer: &mut impl Observer) -> (Option<Module>, Diagnostics) {
        let spellings = std::mem::take(&mut self.spellings);
        if self.depth >= Depth::Check {
            for alias in self.sema.finish(&spellings, &mut self.diagnostics) {
                self.lowerer.define(&self.sema.unit, &spellings, &Definition::Alias(alias));
            }
            observer.after_checking(&self.sema, &spellings);
            self.stopwatch.lap("check");
        }
        let module = self.is_lowering().then(|| {
            observer.after_lowering(&mut self.lowerer, &self.sema, &spellings);
            self.lowerer.finish(&self.sema.unit, spellings, &mut self.diagnostics)
        });
        self.options.discard(self.sema);
        self.stopwatch.lap("lower");
        (module.filter(|_| self.diagnostics.error_count() == 0), self.diagnostics)
    }

    /// After an error the trees may have holes, so nothing more is lowered.
    fn is_lowering(&self) -> bool {
        self.depth == Depth::Lower && self.diagnostics.error_count() == 0
    }
}

fn place_of(declaration: &ast::ExternalDeclaration) -> Span {
    match declaration {
        ast::ExternalDeclaration::Declaration(declaration) => declaration.span,
        ast::ExternalDeclaration::Function(function) => function.span,
        _ => Span::NONE,
    }
}
