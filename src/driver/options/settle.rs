//! What is decided once every flag has been read: the target, the environment's part, and which flags conflict.

use std::path::PathBuf;

use super::{Backend, Dump, Input, Language, Options, Phase};
use crate::driver::error::{Error, Result};
use crate::ir::{Relocation, StackProtector};
use crate::target::{CodeModel, Standard, Target};

/// The last second of the year 9999, after which `__DATE__` would not have its fixed length.
const LATEST_EPOCH: i64 = 253_402_300_799;

impl Options {
    /// Works out what depends on several flags.
    pub fn settle(&mut self) -> Result<()> {
        self.settle_dialect()?;
        if self.dump.is_some() {
            // Like the preprocessor's text, a view is printed, and nothing more is made.
            self.stop_after(Phase::Preprocess);
        }
        self.code.omit_frame_pointer = self.omit_frame_pointer.unwrap_or(self.optimizes());
        self.code.no_builtins = !self.preprocessor.dialect.builtins;
        self.preprocessor.code_model = self.code_model();
        self.inputs.iter().try_for_each(Input::refuse_other_languages)?;
        if self.query.is_some() {
            return Ok(());
        }
        self.check_view().and_then(|()| self.check_product())
    }

    fn settle_dialect(&mut self) -> Result<()> {
        let unknown_host = "this machine is not a supported target; name one, as in --target=x86_64-linux-gnu";
        let target = match &self.triple {
            Some(triple) => Target::from_triple(triple).ok_or_else(|| Error::UnknownTarget(triple.clone()))?,
            None if self.query.is_some() => Target::host().unwrap_or(Target::X86_64),
            None => Target::host().ok_or(Error::Usage(unknown_host))?,
        };
        let dialect = &mut self.preprocessor.dialect;
        dialect.target = target;
        dialect.char_is_signed = self.char_is_signed.unwrap_or(target.characters_are_signed());
        dialect.trigraphs |= !dialect.gnu && dialect.standard < Standard::C23;
        dialect.gnu89_inline |= dialect.standard == Standard::C89;
        dialect.builtins &= !dialect.freestanding;
        Ok(())
    }

    fn code_model(&self) -> CodeModel {
        CodeModel {
            pic: self.code.relocation != Relocation::Static,
            pie: self.code.relocation == Relocation::Pie,
            optimize: self.optimizes(),
            stack_protector: match self.code.stack_protector {
                StackProtector::Off => 0,
                StackProtector::Buffers => 1,
                StackProtector::Strong => 2,
                StackProtector::All => 3,
            },
            pthread: self.link.threads,
        }
    }

    fn check_view(&self) -> Result<()> {
        let is_shown = matches!(self.last_phase, Phase::Preprocess | Phase::Compile) || self.passes.prints();
        let is_of_assembly =
            self.sources().any(|(_, it)| matches!(it, Language::Assembly | Language::AssemblyWithMacros));
        let conflict = match (&self.expression, self.dump) {
            (Some(_), _) if !self.inputs.is_empty() || self.filter.is_some() => "--eval takes no file and no --filter",
            (Some(_), Some(Dump::Scopes | Dump::Graph | Dump::Page | Dump::Comparison)) => {
                "the views of an expression are -dump-tokens and -ast-dump"
            }
            (None, Some(dump)) if dump != Dump::Tokens && is_of_assembly => "only C can be looked inside, not assembly",
            _ if self.filter.is_some() && !is_shown => {
                "--filter narrows a view, so it needs one, such as -S or --explore"
            }
            _ => return Ok(()),
        };
        Err(Error::Usage(conflict))
    }

    fn check_product(&self) -> Result<()> {
        let (phase, is_native) = (self.last_phase, self.backend == Backend::Native);
        let is_several = self.sources().nth(1).is_some();
        let has = |wanted: &[Language]| self.sources().any(|(_, language)| wanted.contains(&language));
        let makes_code = phase > Phase::Check && !self.emit_llvm && has(&[Language::C, Language::PreprocessedC]);
        let conflict = if self.run && (phase != Phase::Link || self.output.is_some() || self.link.is_library()) {
            "--run makes no file, so it cannot be used with -o, -E, -S, -c, -fsyntax-only, -shared or -r"
        } else if self.output.is_some() && is_several && !matches!(phase, Phase::Check | Phase::Link) {
            "cannot specify -o when generating multiple output files"
        } else if self.emit_llvm && phase == Phase::Link {
            "-emit-llvm cannot be used when linking; add -S"
        } else if self.emit_llvm && phase == Phase::Assemble && is_native {
            "LLVM bitcode needs --backend=llvm; use -S -emit-llvm for text"
        } else if makes_code && is_native && self.target() != Target::X86_64 {
            "the built-in back end generates only x86-64; use --backend=llvm or -S -emit-llvm"
        } else if phase > Phase::Check && has(&[Language::Header]) {
            "there are no precompiled headers; check a header with -fsyntax-only, or compile it with -x c"
        } else if self.preprocessor.allow_missing_headers && !self.rule.replaces_output {
            "-MG needs -M or -MM"
        } else {
            return Ok(());
        };
        Err(Error::Usage(conflict))
    }

    /// Adds the settings that come from environment variables.
    pub fn read_environment(&mut self) -> Result<()> {
        self.preprocessor.search.user.extend(directories_in("CPATH"));
        self.preprocessor.search.system.extend(directories_in("C_INCLUDE_PATH"));
        self.link.late_directories.extend(directories_in("LIBRARY_PATH"));
        if let Some(value) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty()) {
            let value = value.to_string_lossy().into_owned();
            let seconds = value.parse().ok().filter(|seconds| (0..=LATEST_EPOCH).contains(seconds));
            let expected = format!("a number of seconds from 0 to {LATEST_EPOCH}");
            let invalid = Error::InvalidValue { flag: "SOURCE_DATE_EPOCH".into(), value, expected };
            self.preprocessor.source_date_epoch = Some(seconds.ok_or(invalid)?);
        }
        Ok(())
    }
}

/// The directories that a variable lists. An empty entry is the current directory, but an empty list has no entry.
fn directories_in(variable: &str) -> Vec<PathBuf> {
    let Some(list) = std::env::var_os(variable).filter(|list| !list.is_empty()) else { return Vec::new() };
    std::env::split_paths(&list).map(|path| if path.as_os_str().is_empty() { ".".into() } else { path }).collect()
}
