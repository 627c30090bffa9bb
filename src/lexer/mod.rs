//! Bytes to tokens (C11 6.4).

mod batch;
pub mod literal;
pub mod names;
mod token;
mod unicode;

pub use batch::{Batch, Pragma, PragmaVisibility};
pub use token::{Flags, Kind, Token};
