//! A C compiler: source in; tokens, a syntax tree, diagnostics or LLVM IR out.
//!
//! ```
//! let compiler = miniclang::Compiler::new(&["-std=c11", "-O1"])?;
//! let source = "int twice(int n) { return n + n; }";
//!
//! assert_eq!(compiler.tokens("twice.c", source)?[1].text, "twice");
//! assert_eq!(compiler.syntax_tree("twice.c", source)?.len(), 1);
//! assert!(compiler.llvm_ir("twice.c", source)?.contains("i32 @twice(i32 %n)"));
//!
//! let errors = compiler.diagnostics("wrong.c", "int f(void) { return x; }")?;
//! assert!(errors[0].rendered.starts_with("wrong.c:1:22: error: use of undeclared identifier 'x'"));
//! # Ok::<(), miniclang::Error>(())
//! ```
//!
//! The stages behind this interface are private. `docs/architecture.md` is their map.

mod ast;
mod diagnostics;
mod driver;
mod explore;
mod ir;
mod lexer;
mod llvm;
mod lower;
mod opt;
mod parser;
mod preprocessor;
mod sema;
mod source;
mod target;
mod types;
mod x86_64;

pub use driver::library::{Compiler, Diagnostic, Error, Node, Position, Token};
pub use driver::{HugePages, run_command_line};
