//! IR to LLVM's text, in the syntax that every LLVM from 15 to 22 reads.
//!
//! The layout is that of LLVM's own printer, so the text lines up with clang's. Left out is what does not change
//! the meaning: `noundef`, `optnone`, target features and loop metadata.

/// Appends each part, anything that is [`Print`], to a printer's text.
macro_rules! put {
    ($printer:expr, $($part:expr),+ $(,)?) => {{
        let end = $printer.out.len();
        let end = put_at!($printer, end, $($part),+);
        $printer.out.set_len(end);
    }};
}

/// The same, for a text that ends at `end` whatever its length says. Gives the new end.
macro_rules! put_at {
    ($printer:expr, $end:expr, $($part:expr),+ $(,)?) => {{
        let end = $end;
        $(let end = $crate::llvm::printer::Print::print_at($part, $printer, end);)+
        end
    }};
}

mod attributes;
mod constants;
mod function;
mod globals;
mod instructions;
mod listing;
mod metadata;
mod module;
mod names;
mod output;
mod predecessors;
mod printer;
mod text;
mod types;
mod used_structs;

pub use listing::{Line, Listing, Subject, print_function};
pub use module::print;

use crate::source::SourceMap;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Needed for debug metadata and for `source_comments`.
    pub sources: Option<&'a SourceMap>,
    /// `-fverbose-asm`: show each source line, as a comment, above the instructions made from it.
    pub source_comments: bool,
    /// `-fdiscard-value-names`: number every value and block.
    pub discard_names: bool,
}
