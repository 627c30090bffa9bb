//! From a module to code: LLVM's text, or the built-in back end's assembly or object.

use std::io::{self, Write};

use super::guard;
use crate::diagnostics::Diagnostics;
use crate::driver::error::Result;
use crate::driver::options::{Backend, Options, Phase};
use crate::driver::output::Destination;
use crate::driver::timing::Stopwatch;
use crate::ir::Module;
use crate::source::SourceMap;
use crate::{llvm, x86_64};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    LlvmIr,
    Assembly,
    Object,
}

/// Code that is ready to be written, now that nothing more can be diagnosed.
pub struct Product<'a> {
    pub form: Form,
    /// Empty for LLVM IR, which is printed straight to its file.
    bytes: Vec<u8>,
    module: &'a Module,
    sources: &'a SourceMap,
    options: &'a Options,
}

pub fn generate<'a>(
    module: &'a Module,
    sources: &'a SourceMap,
    options: &'a Options,
    diagnostics: &mut Diagnostics,
    stopwatch: &mut Stopwatch,
) -> Result<Product<'a>> {
    let form = if options.emit_llvm || options.backend == Backend::Llvm {
        Form::LlvmIr
    } else if options.last_phase == Phase::Compile || x86_64::needs_assembler(module) {
        Form::Assembly
    } else {
        Form::Object
    };
    let bytes = guard(&module.source_name, sources, || match form {
        Form::LlvmIr => Vec::new(),
        Form::Assembly => x86_64::write_assembly(module, sources, options.for_x86_64(), diagnostics),
        Form::Object => x86_64::write_object(module, sources, options.for_x86_64(), diagnostics),
    })?;
    if form != Form::LlvmIr {
        stopwatch.lap("generate code");
    }
    Ok(Product { form, bytes, module, sources, options })
}

impl Product<'_> {
    pub fn write_to(&self, destination: &Destination) -> Result<()> {
        guard(&self.module.source_name, self.sources, || destination.write_with(|file| self.write(file)))?
    }

    pub fn write(&self, sink: &mut (dyn Write + Send)) -> io::Result<()> {
        match self.form {
            Form::LlvmIr => llvm::print(self.module, &self.options.for_llvm(self.sources), sink),
            Form::Assembly | Form::Object => sink.write_all(&self.bytes),
        }
    }
}
