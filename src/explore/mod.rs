//! Views of the compiler's work: the comparison with clang, the control-flow graph, and the page that links every
//! stage to the source.
//!
//! All are made from the stages' own data, and none costs anything unless it is asked for. Nothing here reads a file
//! or starts a process.

pub mod cfg;
pub mod compare;
mod diff;
mod explain;
mod filter;
pub mod page;
mod recording;

pub use explain::AbiNotes;
pub use filter::{UnknownFunction, chosen_functions, narrow_module};
pub use recording::Recording;
