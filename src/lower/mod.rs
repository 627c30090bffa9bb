//! Lowering: the typed tree comes in, one definition at a time, and a module of IR goes out.
//!
//! The result is what `clang -O0` gives, instruction for instruction and name for name. Functions are lowered as
//! they arrive, but which of them are emitted, in what order and with what linkage is settled only at the end of
//! the file, since a later declaration can change all three.
//!
//! | part | job |
//! |---|---|
//! | `types` | C types to IR types |
//! | `abi` | how arguments and results travel, a classifier per target |
//! | `answers` | what has been found out about nested types |
//! | `globals` | symbols, static initialisers, linkage and the order of emission |
//! | `builder` | blocks and instructions, with constants folded on the way |
//! | `function`, `statements`, `expressions`, `builtins` | a function's body |
//! | `debug` | what `-g` tells a debugger |

mod abi;
mod answers;
mod builder;
mod builtins;
mod debug;
mod expressions;
mod function;
mod globals;
mod prelude;
mod statements;
mod types;

pub use abi::routes::{Route, Way};

use crate::diagnostics::Diagnostics;
use crate::ir::debug::DebugInfo;
use crate::source::Spellings;
use crate::target::Dialect;
use prelude::*;

#[derive(Debug)]
pub struct Options {
    pub code: ir::CodeOptions,
    /// Debug information needs the spans.
    pub kept: ir::Kept,
    /// `-fvisibility=`: that of definitions with no attribute.
    pub visibility: ir::Visibility,
    /// `-ftls-model=`.
    pub tls_model: Option<ir::TlsModel>,
    /// Whether an optimiser follows, which can use the bodies of inline definitions and `__builtin_expect`.
    pub optimizing: bool,
    /// `-ffp-contract=on`: `a * b + c` may be computed with one rounding (C11 6.5p8).
    pub fp_contract: bool,
    pub debug: Option<DebugInfo>,
}

/// Lowers one translation unit. It must be given only definitions that are free of errors.
pub struct Lowerer {
    program: Program,
    /// The buffers of the last function, which the next one reuses.
    scratch: function::Scratch,
}

/// What is kept from one definition to the next.
struct Program {
    options: Options,
    module: ir::Module,
    types: types::Cache,
    plans: abi::Plans,
    answers: answers::Answers,
    symbols: globals::Symbols,
    debug_types: debug::Cache,
}

/// The program so far, with the front end's tables at hand.
struct Context<'u> {
    unit: &'u Unit,
    spellings: &'u Spellings,
    program: &'u mut Program,
}

impl Lowerer {
    pub fn new(source_name: Vec<u8>, dialect: Dialect, mut options: Options) -> Self {
        let mut module = ir::Module::new(source_name, dialect.target, options.code);
        module.debug = options.debug.take();
        let scratch = function::Scratch::new(options.kept);
        let (types, plans, answers, symbols, debug_types) = Default::default();
        Lowerer { program: Program { options, module, types, plans, answers, symbols, debug_types }, scratch }
    }

    pub fn define(&mut self, unit: &Unit, spellings: &Spellings, definition: &Definition) {
        let mut context = Context { unit, spellings, program: &mut self.program };
        match *definition {
            Definition::Function(function) => function::lower(context, function, &mut self.scratch),
            Definition::Object { id, .. } | Definition::Alias(id) => context.note_definition(id),
            Definition::Asm(text) => context.program.module.assembly.push(unit.strings.bytes(text).into()),
        }
    }

    pub fn routes(&mut self, unit: &Unit, spellings: &Spellings) -> Vec<Route> {
        Context { unit, spellings, program: &mut self.program }.routes()
    }

    /// Emits what the file needs, and reports what is unsupported in that part of it.
    pub fn finish(mut self, unit: &Unit, spellings: Spellings, diagnostics: &mut Diagnostics) -> ir::Module {
        globals::emit(Context { unit, spellings: &spellings, program: &mut self.program }, diagnostics);
        self.program.module.spellings = spellings;
        self.program.module
    }
}
