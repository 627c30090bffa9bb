//! Source text: files, places in them, and the spellings of their tokens.

pub mod chunk;
mod file;
mod lines;
mod locator;
mod map;
mod search;
mod span;
mod symbol;

pub use file::Text;
pub use lines::LineCounter;
pub use locator::Locator;
pub use map::{Location, Presumed, SourceMap};
pub use span::Span;
pub use symbol::{Spellings, Symbol};
