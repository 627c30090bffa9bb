//! The part of the options that each stage is given.

use std::borrow::Cow;
use std::path::Path;

use super::{Backend, Dump, Language, Options};
use crate::diagnostics::Diagnostics;
use crate::diagnostics::{Policy, Report};
use crate::ir::Kept;
use crate::ir::Relocation;
use crate::ir::debug::DebugInfo;
use crate::preprocessor::Format;
use crate::source::SourceMap;
use crate::{llvm, lower, opt, preprocessor, x86_64};

impl Options {
    pub fn for_preprocessing(&self, language: Language) -> Cow<'_, preprocessor::Options> {
        let language = match language {
            Language::C | Language::Header => return Cow::Borrowed(&self.preprocessor),
            Language::PreprocessedC => preprocessor::Language::Preprocessed,
            Language::Assembly | Language::AssemblyWithMacros => preprocessor::Language::Assembly,
        };
        Cow::Owned(preprocessor::Options { language, ..self.preprocessor.clone() })
    }

    pub fn preprocessed_format(&self) -> Format {
        match self.dump {
            Some(Dump::Tokens) => Format::Tokens,
            _ if self.rule.replaces_output => Format::Nothing,
            _ if self.print_macros => Format::Macros,
            _ => Format::Text { line_markers: !self.omit_line_markers, definitions: self.print_definitions },
        }
    }

    /// Whether the output shows the names of values, and whether it shows their places in the source.
    fn shown_origins(&self) -> Kept {
        let prints_ir = self.emit_llvm || self.backend == Backend::Llvm || self.passes.prints();
        let explains = self.source_comments || self.dump.is_some();
        Kept { names: prints_ir || explains, spans: self.debug || explains }
    }

    pub fn for_lowering(&self, path: &Path) -> lower::Options {
        lower::Options {
            code: self.code,
            kept: self.shown_origins(),
            visibility: self.visibility,
            tls_model: self.tls_model,
            optimizing: self.optimizes(),
            fp_contract: self.fp_contract,
            debug: self.debug.then(|| self.empty_debug_info(path)),
        }
    }

    fn empty_debug_info(&self, path: &Path) -> DebugInfo {
        let info = DebugInfo {
            main_file: path.into(),
            prefix_map: self.debug_prefix_map.clone(),
            dwarf_version: self.dwarf_version,
            optimized: self.optimizes(),
            ..DebugInfo::default()
        };
        let directory = self.debug_directory.clone().or_else(|| std::env::current_dir().ok());
        DebugInfo { directory: info.file_name(&directory.unwrap_or_default()), ..info }
    }

    pub fn for_optimizing(&self) -> opt::Options {
        let pipeline = match &self.passes.list {
            Some(passes) => opt::Pipeline::Chosen(passes.clone()),
            // LLVM does better from the IR as it was lowered.
            None if self.optimizes() && self.backend == Backend::Native => opt::Pipeline::Full,
            None => opt::Pipeline::Required,
        };
        opt::Options { pipeline, verify_each: self.passes.verify_each, time_passes: self.time_report }
    }

    pub fn for_llvm<'a>(&self, sources: &'a SourceMap) -> llvm::Options<'a> {
        llvm::Options {
            sources: Some(sources),
            source_comments: self.source_comments,
            discard_names: self.discard_names,
        }
    }

    pub fn for_x86_64(&self) -> x86_64::Options {
        x86_64::Options {
            optimize: self.optimizes(),
            function_sections: self.function_sections,
            data_sections: self.data_sections,
            source_comments: self.source_comments,
        }
    }

    /// Decides which of `diagnostics` are shown, and how severely. Unknown `-W` flags are added to them.
    pub fn report<'a>(&self, mut diagnostics: Diagnostics, sources: &'a SourceMap) -> Report<'a> {
        let policy = self.settled_policy(&mut diagnostics);
        Report::new(diagnostics, &policy, sources)
    }

    /// The policy once every `-W` flag is obeyed.
    pub fn settled_policy(&self, diagnostics: &mut Diagnostics) -> Policy {
        let mut policy = self.policy.clone();
        self.warning_flags.iter().for_each(|flag| policy.warning_option(flag, diagnostics));
        policy
    }

    /// Options for C that the compiler supplies itself: the user's target and tools, and nothing else.
    pub fn for_own_code(&self) -> Options {
        let mut options = Options { triple: self.triple.clone(), backend: self.backend, ..Options::default() };
        options.code.relocation = Relocation::Pic;
        options
    }

    /// Frees `value`, unless the process is about to end, which frees everything much faster.
    pub fn discard<T>(&self, value: T) {
        if self.sources().take(2).count() == 1 && self.dump.is_none() {
            std::mem::forget(value);
        }
    }
}
