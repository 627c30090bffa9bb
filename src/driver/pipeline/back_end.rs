//! From a module to code: LLVM's text, or the built-in back end's assembly or object.

use std::io::{self, IoSlice, Write};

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

impl Form {
    pub(super) fn is_llvm_ir(options: &Options) -> bool {
        options.emit_llvm || options.backend == Backend::Llvm
    }
}

/// Code that is ready to be written, now that nothing more can be diagnosed.
pub struct Product<'a> {
    pub form: Form,
    /// Empty for LLVM IR, which is printed straight to its file.
    pieces: x86_64::Pieces,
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
    if Form::is_llvm_ir(options) {
        return Ok(Product { form: Form::LlvmIr, pieces: Vec::new(), module, sources, options });
    }
    // What `-Wa,` asks for may bear on the user's assembly.
    let wants_text =
        options.last_phase == Phase::Compile || !options.assembler_arguments.is_empty() && x86_64::has_assembly(module);
    let (form, pieces) = guard(&module.source_name, sources, || {
        let back_end = options.for_x86_64();
        match if wants_text { None } else { x86_64::write_object(module, sources, back_end, diagnostics) } {
            Some(object) => (Form::Object, object),
            None => (Form::Assembly, x86_64::write_assembly(module, sources, back_end, diagnostics)),
        }
    })?;
    stopwatch.lap("generate code");
    Ok(Product { form, pieces, module, sources, options })
}

impl Product<'_> {
    pub fn write_to(&self, destination: &Destination) -> Result<()> {
        guard(&self.module.source_name, self.sources, || destination.write_with(|file| self.write(file)))?
    }

    pub fn write(&self, sink: &mut (dyn Write + Send)) -> io::Result<()> {
        match self.form {
            Form::LlvmIr => llvm::print(self.module, &self.options.for_llvm(self.sources), sink),
            Form::Assembly | Form::Object => write_pieces(sink, &self.pieces),
        }
    }
}

fn write_pieces(sink: &mut dyn Write, pieces: &[Vec<u8>]) -> io::Result<()> {
    let mut slices: Vec<_> = pieces.iter().filter(|piece| !piece.is_empty()).map(|piece| IoSlice::new(piece)).collect();
    let mut rest = &mut slices[..];
    while !rest.is_empty() {
        match sink.write_vectored(rest) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => IoSlice::advance_slices(&mut rest, written),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
