//! IR to x86-64 machine code, as an ELF object or as assembly text.

use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Emission;
use crate::ir::{GlobalId, Module};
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

/// Whether the module holds assembly that the user wrote, so that its object must come from text and `as`.
pub fn needs_assembler(module: &Module) -> bool {
    !module.assembly.is_empty() || module.definitions().any(|(_, body)| !body.asms.is_empty())
}

/// An ELF relocatable object. It is of no use if an error is reported.
pub fn write_object(module: &Module, sources: &SourceMap, options: Options, diagnostics: &mut Diagnostics) -> Vec<u8> {
    write_assembly(module, sources, options, diagnostics)
}

/// AT&T assembly text. It is of no use if an error is reported.
pub fn write_assembly(_: &Module, _: &SourceMap, _: Options, diagnostics: &mut Diagnostics) -> Vec<u8> {
    diagnostics.report(Span::NONE, Emission::Unsupported { what: "x86-64 code generation".into() });
    Vec::new()
}

/// The assembly text of one function definition, for the views that explain it.
pub fn list_function(_: &Module, _: &SourceMap, _: GlobalId, _: Options) -> Vec<Line> {
    Vec::new()
}
