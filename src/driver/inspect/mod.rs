//! The flags that show the compiler's work in place of its usual output. The views themselves are in `explore`.

mod expression;
mod recorder;
mod reference;

pub use expression::evaluate;

use std::io::{BufWriter, Write};
use std::path::Path;

use super::error::{Context, Error, Result};
use super::messages::Messages;
use super::options::{Dump, Language, Options, Phase};
use super::output::{Destination, FileSet};
use super::pipeline::{self, Depth, Source, Translation};
use super::timing::Stopwatch;
use crate::explore::compare::Comparison;
use crate::explore::page::{self, Page};
use crate::explore::{self, Recording};
use crate::ir::Module;
use crate::lexer::Kind;
use crate::source::SourceMap;
use crate::{ast, llvm};
use recorder::Recorder;

/// The exit statuses of `diff`, which `--compare` shares.
const DIFFERENT: u8 = 1;
const TROUBLE: u8 = 2;

/// One view of one file.
pub struct Inspection<'a, 'm> {
    pub input: &'a Path,
    pub language: Language,
    pub destination: &'a Destination,
    pub options: &'a Options,
    pub messages: &'a mut Messages<'m>,
}

impl Inspection<'_, '_> {
    /// Tokens and preprocessed text come straight from the preprocessor, unless they are to be narrowed.
    pub fn is_asked_for(options: &Options) -> bool {
        let is_narrowed = options.filter.is_some() && options.last_phase == Phase::Preprocess;
        is_narrowed || options.dump.is_some_and(|dump| dump != Dump::Tokens)
    }

    pub fn run(&mut self) -> Result<()> {
        let dump = self.options.dump.unwrap_or(Dump::Tokens);
        match dump {
            Dump::Tokens => self.narrowed_tokens(),
            Dump::Tree | Dump::JsonTree => self.tree(dump),
            Dump::Scopes => self.scopes(),
            Dump::Graph => self.graph(),
            Dump::Page => self.page(),
            Dump::Comparison => match self.compare() {
                Ok(true) => Ok(()),
                Ok(false) => Err(Error::Reported(DIFFERENT)),
                Err(error) => {
                    self.messages.error(&error);
                    Err(Error::Reported(error.exit_status().max(TROUBLE)))
                }
            },
        }
    }

    /// Only the parser knows where a function starts and ends, so the file is read twice.
    fn narrowed_tokens(&mut self) -> Result<()> {
        let (mut recording, translation) = self.record(Dump::Tree, Depth::Parse)?;
        let sources = &translation.sources;
        let only = self.options.filter.as_ref().map(|function| recording.narrow(function, sources)).transpose();
        let reported = self.messages.report(&self.options.report(translation.diagnostics, sources));
        let (only, mut draft) = (only?, self.destination.open()?);
        let (_, printed) = pipeline::preprocess(self.source_again(sources), self.options, only, &mut draft.file)?;
        printed.context("write", self.destination.path())?;
        reported.and_then(|()| draft.publish())
    }

    fn tree(&mut self, dump: Dump) -> Result<()> {
        self.front_view(dump, Depth::Parse, |recording, sources| tree_text(&recording.trees, dump, sources))
    }

    fn scopes(&mut self) -> Result<()> {
        self.front_view(Dump::Scopes, Depth::Check, |recording, _| {
            recording.scopes.iter().map(|it| it.to_string()).collect()
        })
    }

    /// What was understood is shown even if there are errors. System headers are left out unless `--filter` asks.
    fn front_view(&mut self, dump: Dump, depth: Depth, show: impl Fn(&Recording, &SourceMap) -> String) -> Result<()> {
        let (mut recording, translation) = self.record(dump, depth)?;
        let sources = &translation.sources;
        let reported = self.messages.report(&self.options.report(translation.diagnostics, sources));
        match &self.options.filter {
            Some(function) => drop(recording.narrow(function, sources)?),
            None => recording.drop_system_headers(sources),
        }
        let mut draft = self.destination.open()?;
        draft.file.write_all(show(&recording, sources).as_bytes()).context("write", self.destination.path())?;
        reported.and_then(|()| draft.publish())
    }

    fn graph(&mut self) -> Result<()> {
        let (module, _) = self.module()?;
        let functions = explore::chosen_functions(&module, self.options.filter.as_deref())?;
        let mut text = Vec::new();
        explore::cfg::write_dot(&module, &functions, &mut text).context("write", self.destination.path())?;
        self.destination.write(&text)
    }

    /// Whether every function matches.
    fn compare(&mut self) -> Result<bool> {
        let (module, sources) = self.module()?;
        let reference = reference::start(self.input, self.language, &sources, self.options)?;
        let mut ours = Vec::new();
        llvm::print(&module, &llvm::Options::default(), &mut ours).context("write", self.destination.path())?;
        let (ours, reference) = (String::from_utf8_lossy(&ours), reference.finish()?);
        let comparison = Comparison::new(&reference.text, &ours, self.options.filter.as_deref());
        if comparison.functions.is_empty() {
            explore::chosen_functions(&module, self.options.filter.as_deref())?;
        }
        self.destination.write_with(|file| {
            let mut out = BufWriter::new(colored_if_wanted(file, self.options));
            comparison.print(&reference.name, &mut out).and_then(|()| out.flush())
        })?;
        Ok(comparison.all_match())
    }

    /// A file with errors gets a page too.
    fn page(&mut self) -> Result<()> {
        let (options, name) = (self.options, Source::name_of(self.input).to_string_lossy());
        let (mut recording, Translation { module, sources, diagnostics, .. }) =
            self.record(Dump::Page, Depth::Lower)?;
        (recording.tokens, recording.spellings, _) = pipeline::tokenize(self.source_again(&sources), options)?;
        recording.tokens.pop_if(|token| token.kind == Kind::Eof);
        let report = options.report(diagnostics, &sources);
        let reported = self.messages.report(&report);
        let (optimizer, back_end) = (options.for_optimizing(), options.for_x86_64());
        let settings = page::Settings { name: &name, filter: options.filter.as_deref(), optimizer, back_end };
        let page = Page::new(recording, module.filter(|_| reported.is_ok()), &sources, &settings)?;
        let started = reported.is_ok().then(|| reference::start(self.input, self.language, &sources, options));
        let reference = || {
            let finished = started.unwrap_or(Err(Error::Reported(Error::FAILURE))).and_then(reference::Pending::finish);
            finished.map_err(|error| format!("There is no comparison: {error}"))
        };
        let html = pipeline::guard(name.as_bytes(), &sources, || page.html(&report, reference))??;
        self.destination.write(&html).and(reported)
    }

    /// The text that was read, for a second run. The file itself may be a pipe.
    fn source_again(&self, sources: &SourceMap) -> Source {
        Source::new(Source::name_of(self.input), sources.text(sources.main_file()).to_vec().into(), self.language)
    }

    /// Runs the front end as far as `depth`, and keeps what `dump` shows.
    fn record(&self, dump: Dump, depth: Depth) -> Result<(Recording, Translation)> {
        let source = Source::read(self.input, self.language)?;
        let mut recorder = Recorder::new(dump, self.options);
        let translation = pipeline::translate(source, self.options, depth, &mut recorder, &mut Stopwatch::new(false))?;
        self.destination.refuse_to_replace(|| FileSet::new(translation.dependencies.iter().map(|it| &*it.path)))?;
        Ok((recorder.recording, translation))
    }

    /// The module as the flags leave it, if the file has no errors.
    fn module(&mut self) -> Result<(Module, SourceMap)> {
        let (_, Translation { module, sources, diagnostics, .. }) = self.record(Dump::Graph, Depth::Lower)?;
        self.messages.report(&self.options.report(diagnostics, &sources))?;
        let mut module = module.ok_or(Error::Reported(Error::FAILURE))?;
        let steps = pipeline::optimize(&mut module, &sources, self.options, &mut Stopwatch::new(false))?;
        self.messages.plain(steps.as_bytes());
        Ok((module, sources))
    }
}

fn tree_text(trees: &[ast::dump::Node], dump: Dump, sources: &SourceMap) -> String {
    if dump == Dump::JsonTree { ast::dump::json(trees, sources) } else { ast::dump::text(trees, sources) }
}

/// Strips colours unless a flag asks for them, or `file` is a terminal and the environment allows them.
fn colored_if_wanted<'f>(file: &'f mut std::fs::File, options: &Options) -> impl Write + use<'f> {
    let choice = match options.color {
        Some(true) => anstream::ColorChoice::Always,
        Some(false) => anstream::ColorChoice::Never,
        None => anstream::ColorChoice::Auto,
    };
    anstream::AutoStream::new(file, choice)
}
