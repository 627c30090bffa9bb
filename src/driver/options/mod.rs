//! Everything that one command line asks for.

mod input;
mod settle;
mod stages;

pub use input::{Input, Language};

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::command_line::manual::Manual;
use super::make_rule::RuleOptions;
use super::output::FileSet;
use super::tools::linker::LinkOptions;
use crate::diagnostics::Policy;
use crate::ir::{CodeOptions, TlsModel, Visibility};
use crate::opt::Pass;
use crate::preprocessor::{self, Queries};
use crate::target::{Dialect, Standard, Target};

#[derive(Clone, Debug)]
pub struct Options {
    // What to make, and from what.
    pub inputs: Vec<Input>,
    /// Looked up once, however many outputs are checked against them.
    pub input_set: OnceLock<FileSet>,
    /// The latest `-x`.
    pub language: Option<Language>,
    pub output: Option<PathBuf>,
    pub last_phase: Phase,
    pub emit_llvm: bool,
    pub backend: Backend,
    pub run: bool,
    pub program_arguments: Vec<OsString>,
    /// A question to answer instead of compiling.
    pub query: Option<Query>,
    pub verbose: bool,
    pub dry_run: bool,

    // Looking inside.
    pub dump: Option<Dump>,
    pub comparison_file: Option<PathBuf>,
    /// The flags that shape the IR, as they were written, for clang to be given the same.
    pub ir_flags: Vec<OsString>,
    /// `--eval`.
    pub expression: Option<Vec<u8>>,
    pub filter: Option<String>,
    pub source_comments: bool,
    pub passes: PassOptions,
    pub time_report: bool,

    // The front end.
    pub triple: Option<String>,
    pub char_is_signed: Option<bool>,
    /// It holds the dialect for every stage.
    pub preprocessor: preprocessor::Options,
    pub omit_line_markers: bool,
    pub print_macros: bool,
    pub print_definitions: bool,
    pub rule: RuleOptions,
    pub policy: Policy,
    /// What follows each `-W`, in order.
    pub warning_flags: Vec<String>,
    /// `None` leaves it to the terminal and the environment.
    pub color: Option<bool>,
    pub diagnostic_format: DiagnosticFormat,

    // The back end.
    /// What follows `-O`, as clang understands it.
    pub optimization: &'static str,
    pub code: CodeOptions,
    pub omit_frame_pointer: Option<bool>,
    pub visibility: Visibility,
    pub tls_model: Option<TlsModel>,
    pub fp_contract: bool,
    pub function_sections: bool,
    pub data_sections: bool,
    pub discard_names: bool,
    pub debug: bool,
    pub dwarf_version: u16,
    /// `-fdebug-compilation-dir=`.
    pub debug_directory: Option<PathBuf>,
    pub debug_prefix_map: Vec<(PathBuf, PathBuf)>,
    pub assembler_arguments: Vec<OsString>,
    pub link: LinkOptions,
}

/// The steps from source to program, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Preprocess,
    Check,
    Compile,
    Assemble,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Native,
    Llvm,
}

/// A view of the compiler's work, which takes the place of the usual output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dump {
    Tokens,
    Tree,
    JsonTree,
    Scopes,
    Graph,
    Page,
    Comparison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticFormat {
    Text,
    Sarif,
}

#[derive(Clone, Debug, Default)]
pub struct PassOptions {
    pub list: Option<Vec<Pass>>,
    pub print_after: Vec<Pass>,
    pub print_changed: bool,
    pub verify_each: bool,
}

impl PassOptions {
    pub fn prints(&self) -> bool {
        self.print_changed || !self.print_after.is_empty()
    }
}

#[derive(Clone, Debug)]
pub enum Query {
    Manual(Manual),
    Version,
    ClangVersion,
    Triple,
    Multiarch,
    SearchDirectories,
    Program(PathBuf),
    Library(PathBuf),
}

impl Default for Options {
    fn default() -> Self {
        let queries = Queries {
            has_builtin: |name, dialect| crate::sema::has_builtin(name.as_bytes(), dialect.target),
            has_attribute: crate::sema::has_attribute,
            has_warning: crate::diagnostics::has_warning,
        };
        Options {
            inputs: Vec::new(),
            input_set: OnceLock::new(),
            language: None,
            output: None,
            last_phase: Phase::Link,
            emit_llvm: false,
            backend: Backend::Native,
            run: false,
            program_arguments: Vec::new(),
            query: None,
            verbose: false,
            dry_run: false,
            dump: None,
            comparison_file: None,
            ir_flags: Vec::new(),
            expression: None,
            filter: None,
            source_comments: false,
            passes: PassOptions::default(),
            time_report: false,
            triple: None,
            char_is_signed: None,
            preprocessor: preprocessor::Options::new(Dialect::new(Target::X86_64), queries),
            omit_line_markers: false,
            print_macros: false,
            print_definitions: false,
            rule: RuleOptions::default(),
            policy: Policy::default(),
            warning_flags: Vec::new(),
            color: None,
            diagnostic_format: DiagnosticFormat::Text,
            optimization: "0",
            code: CodeOptions::default(),
            omit_frame_pointer: None,
            visibility: Visibility::Default,
            tls_model: None,
            fp_contract: true,
            function_sections: false,
            data_sections: false,
            discard_names: false,
            debug: false,
            dwarf_version: 5,
            debug_directory: None,
            debug_prefix_map: Vec::new(),
            assembler_arguments: Vec::new(),
            link: LinkOptions::default(),
        }
    }
}

impl Options {
    pub fn dialect(&self) -> Dialect {
        self.preprocessor.dialect
    }

    pub fn target(&self) -> Target {
        self.preprocessor.dialect.target
    }

    pub fn optimizes(&self) -> bool {
        self.optimization != "0"
    }

    pub fn input_files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter_map(Input::path)
    }

    pub fn input_set(&self) -> &FileSet {
        self.input_set.get_or_init(|| FileSet::new(self.input_files()))
    }

    pub fn sources(&self) -> impl Iterator<Item = (&Path, Language)> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(path, language) => Some((path.as_path(), *language)),
            Input::LinkerFile(_) | Input::LinkerArgument(_) => None,
        })
    }
}

/// The effects of flags that take more than an assignment.
impl Options {
    pub fn add_file(&mut self, path: PathBuf) {
        self.inputs.push(Input::file(path, self.language));
    }

    pub fn add_linker_arguments(&mut self, arguments: impl IntoIterator<Item = OsString>) {
        self.inputs.extend(arguments.into_iter().map(Input::LinkerArgument));
    }

    /// The earliest phase wins, wherever its flag stands.
    pub fn stop_after(&mut self, phase: Phase) {
        self.last_phase = self.last_phase.min(phase);
    }

    pub fn set_standard(&mut self, (standard, gnu): (Standard, bool)) {
        (self.preprocessor.dialect.standard, self.preprocessor.dialect.gnu) = (standard, gnu);
    }

    pub fn drop_standard_includes(&mut self) {
        let search = &mut self.preprocessor.search;
        (search.no_builtin_headers, search.no_standard_directories) = (true, true);
    }

    pub fn map_prefix(&mut self, pair: (PathBuf, PathBuf)) {
        self.preprocessor.prefix_map.push(pair.clone());
        self.debug_prefix_map.push(pair);
    }

    pub fn only_make_rule(&mut self, with_system_headers: bool) {
        self.rule.request(with_system_headers);
        (self.rule.replaces_output, self.policy.ignore_warnings) = (true, true);
        self.stop_after(Phase::Preprocess);
    }

    pub fn compare_with(&mut self, saved_ir: PathBuf) {
        (self.dump, self.comparison_file) = (Some(Dump::Comparison), Some(saved_ir));
    }

    /// `-W` alone is the old name of `-Wextra`.
    pub fn add_warning_flag(&mut self, flag: String) {
        self.warning_flags.push(if flag.is_empty() { "extra".into() } else { flag });
    }
}
