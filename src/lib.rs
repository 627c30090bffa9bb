//! A C compiler: source in; LLVM IR, x86-64 assembly or ELF objects out.

pub mod ast;
pub mod diagnostics;
pub mod driver;
pub mod explore;
pub mod ir;
pub mod lexer;
pub mod llvm;
pub mod lower;
pub mod opt;
pub mod parser;
pub mod preprocessor;
pub mod sema;
pub mod source;
pub mod target;
pub mod types;
pub mod x86_64;
