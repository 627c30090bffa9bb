//! What a debugger is told about the program. LLVM metadata and DWARF are both written from this.

use super::{GlobalId, InstId, Module, Value};
use crate::source::{Span, Symbol};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub const PRODUCER: &str = concat!("miniclang ", env!("CARGO_PKG_VERSION"));

id! {
    DebugTypeId
}

id! {
    /// A block of a function. Scope 0 is the function itself.
    DebugScopeId
}

/// A type, or `None` for void.
pub type TypeOrVoid = Option<DebugTypeId>;

#[derive(Debug, Default)]
pub struct DebugInfo {
    /// The directory of the compilation, against which file names are resolved.
    pub directory: Vec<u8>,
    pub main_file: PathBuf,
    /// `-fdebug-prefix-map=OLD=NEW`, in the order given. The last that matches is used.
    pub prefix_map: Vec<(PathBuf, PathBuf)>,
    pub dwarf_version: u16,
    /// Whether an optimiser ran. It moves locals out of their slots, so only lines and functions are described.
    pub optimized: bool,
    pub types: Vec<DebugType>,
    /// The types that are to be described even if no variable or function has them.
    pub retained: BTreeSet<DebugTypeId>,
    pub variables: Vec<StaticVariable>,
}

impl DebugInfo {
    pub fn add_type(&mut self, ty: DebugType) -> DebugTypeId {
        self.types.push(ty);
        DebugTypeId::new(self.types.len() - 1)
    }

    /// A path as the debugger is to see it.
    pub fn file_name(&self, path: &Path) -> Vec<u8> {
        let mapped = self.prefix_map.iter().rev().find_map(|(old, new)| match path.strip_prefix(old).ok()? {
            rest if rest.as_os_str().is_empty() => Some(new.clone()),
            rest => Some(new.join(rest)),
        });
        mapped.as_deref().unwrap_or(path).as_os_str().as_encoded_bytes().to_vec()
    }

    /// The variables that were not dropped as unused.
    pub fn emitted_variables(&self, module: &Module) -> impl Iterator<Item = &StaticVariable> + use<'_> {
        let mut is_emitted = vec![false; module.globals.len()];
        for &global in &module.emitted {
            is_emitted[global.index()] = module[global].as_variable().is_some() && module[global].is_definition();
        }
        self.variables.iter().filter(move |variable| is_emitted[variable.global.index()])
    }
}

#[derive(Clone, Debug)]
pub enum DebugType {
    Base {
        name: String,
        size: u64,
        encoding: gimli::DwAte,
    },
    /// A pointer or a qualified type, by its tag.
    Modified {
        tag: gimli::DwTag,
        base: TypeOrVoid,
    },
    Typedef {
        name: Symbol,
        span: Span,
        base: TypeOrVoid,
    },
    /// One length for each dimension, outermost first.
    Array {
        element: DebugTypeId,
        lengths: Vec<DebugLength>,
        size: u64,
        is_vector: bool,
    },
    /// A struct or union, by its tag. An incomplete one has no size.
    Record {
        tag: gimli::DwTag,
        name: Symbol,
        span: Span,
        size: Option<u64>,
        members: Vec<DebugMember>,
    },
    Enum {
        name: Symbol,
        span: Span,
        base: DebugTypeId,
        size: u64,
        signed: bool,
        enumerators: Vec<(Symbol, i128)>,
    },
    Function {
        result: TypeOrVoid,
        parameters: Vec<DebugTypeId>,
        variadic: bool,
        prototyped: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum DebugLength {
    Fixed(u64),
    /// It is kept in a nameless local: a function, and a position in its `Subprogram::locals`.
    Variable(GlobalId, usize),
    Unknown,
}

#[derive(Clone, Debug)]
pub struct DebugMember {
    pub name: Symbol,
    pub span: Span,
    pub ty: DebugTypeId,
    pub bit_offset: u64,
    pub bit_size: u64,
    pub is_bit_field: bool,
}

/// A variable with static or thread storage.
#[derive(Clone, Debug)]
pub struct StaticVariable {
    pub name: Symbol,
    pub span: Span,
    pub ty: DebugTypeId,
    pub global: GlobalId,
    /// The function that declares it, if one does.
    pub function: Option<GlobalId>,
}

/// The description of a function definition.
#[derive(Clone, Debug)]
pub struct Subprogram {
    pub name: Symbol,
    pub span: Span,
    pub ty: DebugTypeId,
    /// In the order in which they open, so each comes after its parent.
    pub scopes: Vec<DebugScope>,
    pub locals: Vec<LocalVariable>,
    /// The first instruction after those that put the parameters in their slots. A breakpoint goes there.
    pub prologue_end: InstId,
}

impl Subprogram {
    /// The innermost scope of each of a body's `count` instructions.
    pub fn scope_of_each(&self, count: usize) -> Vec<DebugScopeId> {
        let mut scopes = vec![DebugScopeId(0); count];
        for (index, scope) in self.scopes.iter().enumerate().skip(1) {
            scopes[scope.insts.start as usize..scope.insts.end as usize].fill(DebugScopeId::new(index));
        }
        scopes
    }
}

#[derive(Clone, Debug)]
pub struct DebugScope {
    pub parent: DebugScopeId,
    pub span: Span,
    /// The ids of the instructions made while the scope was open.
    pub insts: Range<u32>,
}

#[derive(Clone, Debug)]
pub struct LocalVariable {
    pub name: Symbol,
    pub span: Span,
    pub ty: DebugTypeId,
    pub scope: DebugScopeId,
    /// The position of a parameter, from one.
    pub parameter: Option<u32>,
    /// An `alloca`, or a parameter that points to the variable.
    pub address: Value,
    /// Whether `address` holds a pointer to the variable rather than the variable.
    pub indirect: bool,
}
