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

pub use driver::library::{Compiler, Diagnostic, Error, Node, Position, Token};
pub use driver::run_command_line;
