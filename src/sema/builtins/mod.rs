//! The functions that the compiler knows by name.

mod kinds;

pub use kinds::*;
