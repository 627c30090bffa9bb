//! IR to x86-64 machine code, as an ELF object or as assembly text.
//!
//! ```text
//! Body -> plan -> allocate -> select -> assembler -> output
//! ```
//!
//! `machine` describes the instruction set, `data` the images of constants, and `dwarf` the program to a debugger.

mod allocate;
mod assembler;
mod data;
mod dwarf;
mod functions;
mod machine;
mod output;
mod plan;
mod select;

pub use output::text::list_function;

use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Emission;
use crate::ir::{InlineAsm, Module};
use crate::source::{SourceMap, Span};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Spend time on the order of blocks and on a global choice of registers.
    pub optimize: bool,
    /// `-ffunction-sections` and `-fdata-sections`: a section for each, which the linker can drop.
    pub function_sections: bool,
    pub data_sections: bool,
    /// `-fverbose-asm`: show each source line, as a comment, above the instructions made from it.
    pub source_comments: bool,
}

/// A line of assembly text, with no break after it, and the place in the source that it came from.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub span: Span,
}

/// Something that this back end cannot translate, in words that "is not supported" can follow.
#[derive(Debug, PartialEq, Eq)]
struct Unsupported {
    span: Span,
    what: String,
}

/// The bytes of a file, in order. They are not joined, as fresh memory costs more than the writing does.
pub type Pieces = Vec<Vec<u8>>;

/// Whether the module holds assembly that the user wrote.
pub fn has_assembly(module: &Module) -> bool {
    let has_text = |asm: &InlineAsm| !asm.template.trim_ascii().is_empty();
    !module.assembly.is_empty() || module.definitions().any(|(_, body)| body.asms.iter().any(has_text))
}

/// An ELF relocatable object, which is of no use if an error is reported.
/// Gives `None` if the module holds assembly that only `as` can read, so that its object must come from text.
pub fn write_object(
    module: &Module,
    sources: &SourceMap,
    options: Options,
    diagnostics: &mut Diagnostics,
) -> Option<Pieces> {
    output::elf::write(module, sources, options).unwrap_or_else(|problems| Some(report(problems, diagnostics)))
}

/// AT&T assembly text. It is of no use if an error is reported.
pub fn write_assembly(module: &Module, sources: &SourceMap, options: Options, diagnostics: &mut Diagnostics) -> Pieces {
    output::text::write(module, sources, options).unwrap_or_else(|problems| report(problems, diagnostics))
}

fn report(problems: Vec<Unsupported>, diagnostics: &mut Diagnostics) -> Pieces {
    for Unsupported { span, what } in problems {
        diagnostics.report(span, Emission::Unsupported { what });
    }
    Vec::new()
}
