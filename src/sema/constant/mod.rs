//! Constant expressions (C11 6.6), and the folding beyond them that clang does.

mod value;

pub use value::{Address, Aggregate, Base, Value};
