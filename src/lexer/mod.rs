//! Bytes to tokens (C11 6.4).

mod batch;
pub mod names;
mod token;

pub use batch::{Batch, Pragma, PragmaVisibility};
pub use token::{Flags, Kind, Token};
