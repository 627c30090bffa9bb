//! The instruction set: registers, operands, and a table of opcodes that both the encoder and the printer read.

pub mod opcodes;
mod operands;
mod registers;

pub use operands::*;
pub use registers::*;
