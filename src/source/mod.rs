//! Source text: places in it, and the spellings of its tokens.

mod span;
mod symbol;

pub use span::Span;
pub use symbol::{Spellings, Symbol};
