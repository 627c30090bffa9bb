//! The work on one source file: which steps it needs, and where each product goes.

use std::path::{Path, PathBuf};

use super::error::{Context, Result};
use super::inspect::Inspection;
use super::messages::{self, Messages};
use super::options::{Backend, Dump, Language, Options, Phase};
use super::output::{self, Destination, FileSet};
use super::pipeline::{self, Depth, Form, Source};
use super::query;
use super::timing::Stopwatch;
use super::tools::assembler::{self, Author};
use super::tools::clang;
use crate::diagnostics::Diagnostics;
use crate::explore;
use crate::preprocessor::Dependency;
use crate::source::SourceMap;

pub struct Job<'a> {
    input: &'a Path,
    language: Language,
    pub destination: Destination,
    options: &'a Options,
}

impl<'a> Job<'a> {
    /// A job whose product is the user's.
    pub fn new(input: &'a Path, language: Language, options: &'a Options) -> Self {
        let destination = match (&options.output, options.last_phase, options.emit_llvm) {
            (None, _, _) if options.dump == Some(Dump::Page) && input.as_os_str() != "-" => {
                Destination::named(&renamed(input, "html"))
            }
            (_, Phase::Check, _) | (None, Phase::Preprocess, _) => Destination::StandardOutput,
            (Some(output), _, _) => Destination::named(output),
            (None, Phase::Compile, _) if language == Language::AssemblyWithMacros => Destination::StandardOutput,
            (None, Phase::Compile, true) => Destination::named(&renamed(input, "ll")),
            (None, Phase::Compile, false) => Destination::named(&renamed(input, "s")),
            (None, _, true) => Destination::named(&renamed(input, "bc")),
            (None, _, false) => Destination::named(&renamed(input, "o")),
        };
        Job { input, language, destination, options }
    }

    /// A job whose product is an object in `directory`. `position` tells apart sources of the same name.
    pub fn for_linking(
        input: &'a Path,
        language: Language,
        directory: &Path,
        position: usize,
        options: &'a Options,
    ) -> Self {
        let object = directory.join(renamed(input, &format!("{position}.o")));
        Job { input, language, destination: Destination::File(object), options }
    }

    /// Whether any of the phases that were asked for applies to a file in `language`.
    pub fn has_work(language: Language, options: &Options) -> bool {
        language != Language::Assembly || options.last_phase >= Phase::Assemble
    }

    pub fn writes_to_a_stream(&self) -> bool {
        self.options.last_phase != Phase::Check && !matches!(self.destination, Destination::File(_))
    }

    pub fn run(&self, messages: &mut Messages) -> Result<()> {
        let options = self.options;
        self.destination.refuse_to_replace(|| options.input_set())?;
        if self.language == Language::Assembly {
            return assembler::assemble(self.input, Author::User, &self.destination, options);
        }
        if options.verbose {
            messages::print(query::header_search_list(options).as_bytes());
        }
        if options.dry_run {
            let (input, output) = (self.input.display(), self.destination.path().display());
            messages.plain(format!(" (in-process) {input} -> {output}\n").as_bytes());
            return Ok(());
        }
        if Inspection::is_asked_for(options) {
            let (input, language, destination) = (self.input, self.language, &self.destination);
            return Inspection { input, language, destination, options, messages }.run();
        }
        let source = Source::read(self.input, self.language)?;
        match (options.last_phase, self.language) {
            (Phase::Assemble | Phase::Link, Language::AssemblyWithMacros) => {
                let scratch = output::scratch_directory()?;
                let expanded = scratch.path().join(renamed(self.input, "s"));
                self.preprocess(source, &Destination::File(expanded.clone()), messages)?;
                assembler::assemble(&expanded, Author::User, &self.destination, options)
            }
            (Phase::Check, Language::AssemblyWithMacros) => Ok(()),
            (Phase::Preprocess, _) | (_, Language::AssemblyWithMacros) => {
                self.preprocess(source, &self.destination, messages)
            }
            _ => self.compile(source, messages),
        }
    }

    fn preprocess(&self, source: Source, destination: &Destination, messages: &mut Messages) -> Result<()> {
        let options = self.options;
        let mut draft = destination.open()?;
        let (preprocessed, printed) = pipeline::preprocess(source, options, None, &mut draft.file)?;
        self.report(preprocessed.diagnostics, &preprocessed.source_map, messages)?;
        printed.context("write", destination.path())?;
        self.note_dependencies(&preprocessed.dependencies)?;
        if options.rule.replaces_output { Ok(()) } else { draft.publish() }
    }

    pub fn compile(&self, source: Source, messages: &mut Messages) -> Result<()> {
        let mut stopwatch = Stopwatch::new(self.options.time_report);
        let depth = if self.options.last_phase == Phase::Check { Depth::Check } else { Depth::Lower };
        let mut translation = pipeline::translate(source, self.options, depth, &mut (), &mut stopwatch)?;
        let (sources, diagnostics) = (&translation.sources, &mut translation.diagnostics);
        let generated = translation.module.as_mut().map(|module| {
            messages.plain(pipeline::optimize(module, sources, self.options, &mut stopwatch)?.as_bytes());
            if let Some(function) = self.options.filter.as_ref().filter(|_| self.options.last_phase == Phase::Compile) {
                explore::narrow_module(module, function)?;
            }
            pipeline::generate(module, sources, self.options, diagnostics, &mut stopwatch)
        });
        self.report(std::mem::take(diagnostics), sources, messages)?;
        self.note_dependencies(&translation.dependencies)?;
        if let Some(product) = generated.transpose()? {
            self.deliver(product.form, |destination| product.write_to(destination))?;
            stopwatch.lap("write");
        }
        messages.plain(stopwatch.report(self.input).as_bytes());
        self.options.discard(translation);
        Ok(())
    }

    /// Has `write` put a product of the given form in its place, or where the tool that finishes it will read it.
    fn deliver(&self, form: Form, write: impl FnOnce(&Destination) -> Result<()>) -> Result<()> {
        let options = self.options;
        let extension = match form {
            Form::LlvmIr if options.backend == Backend::Llvm => "ll",
            Form::Assembly if options.last_phase > Phase::Compile => "s",
            _ => return write(&self.destination),
        };
        let scratch = output::scratch_directory()?;
        let text = scratch.path().join(renamed(self.input, extension));
        write(&Destination::File(text.clone()))?;
        match form {
            Form::LlvmIr => clang::generate_code(&text, &self.destination, options),
            _ => assembler::assemble(&text, Author::Compiler, &self.destination, options),
        }
    }

    fn report(&self, diagnostics: Diagnostics, sources: &SourceMap, messages: &mut Messages) -> Result<()> {
        messages.report(&self.options.report(diagnostics, sources))
    }

    /// Refuses to replace a header that was read, and writes the Make rule if one is wanted.
    fn note_dependencies(&self, dependencies: &[Dependency]) -> Result<()> {
        let (options, rule) = (self.options, &self.options.rule);
        let headers = dependencies.iter().skip(1).filter(|header| rule.with_system_headers || !header.is_system);
        let own_headers = || FileSet::new(dependencies.iter().skip(1).filter(|it| !it.is_system).map(|it| &*it.path));
        let named_output = options.output.as_deref();
        if let Some(output) = named_output.filter(|_| options.last_phase != Phase::Check) {
            Destination::named(output).refuse_to_replace(own_headers)?;
        }
        if !rule.wanted {
            return Ok(());
        }
        let destination = match (&rule.file, named_output) {
            (Some(file), _) => Destination::named(file),
            (None, _) if rule.replaces_output => self.destination.clone(),
            (None, Some(output)) => Destination::named(&output.with_extension("d")),
            (None, None) => Destination::named(&renamed(self.input, "d")),
        };
        destination.refuse_to_replace(|| options.input_set())?;
        destination.refuse_to_replace(own_headers)?;
        let object = match named_output {
            Some(output) if options.last_phase > Phase::Preprocess => output.into(),
            _ => renamed(self.input, "o"),
        };
        let source = Some(self.input).filter(|input| input.as_os_str() != "-");
        let headers: Vec<&Path> = headers.map(|header| header.path.as_path()).collect();
        destination.write(&rule.render(&object, source, &headers)?)
    }
}

/// The name in the current directory for what is made of `input`: `src/a.b.c` gives `a.b.o`.
pub fn renamed(input: &Path, extension: &str) -> PathBuf {
    let mut name = input.file_stem().unwrap_or_default().to_owned();
    name.extend([".".as_ref(), std::ffi::OsStr::new(extension)]);
    name.into()
}
