//! Tokens to tokens (C11 6.10).

mod options;

pub use options::{Language, MacroOption, Options, Queries, SearchOptions};
