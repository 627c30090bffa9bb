//! A translation unit in IR: its globals, and the tables that they share.

use super::debug::DebugInfo;
use super::instruction::keywords;
use super::*;
use crate::source::{Span, Spellings};
use crate::target::Target;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::{Index, IndexMut};

id! {
    /// A function, variable or alias.
    GlobalId
}

#[derive(Debug)]
pub struct Module {
    pub source_name: Vec<u8>,
    pub target: Target,
    pub options: CodeOptions,
    /// The text of the symbols in [`Name`]s.
    pub spellings: Spellings,
    pub types: Types,
    pub signatures: IndexSet<Signature, FxBuildHasher>,
    pub globals: Vec<Global>,
    /// The globals that are part of the output, in its order. The rest were never needed, or were optimised away.
    pub emitted: Vec<GlobalId>,
    /// The function definitions, in no particular order. They are apart from `globals` so that a pass can change
    /// them while it reads the rest.
    pub bodies: Vec<Body>,
    /// The globals whose definitions, as lowered, mention an `always_inline` function. `-O0` looks at no others.
    pub always_inline_users: Vec<GlobalId>,
    /// File-scope `asm`, a statement each.
    pub assembly: Vec<Box<[u8]>>,
    /// Functions to run before and after `main`, with their priorities (65535 by default).
    pub constructors: Vec<(u16, GlobalId)>,
    pub destructors: Vec<(u16, GlobalId)>,
    pub debug: Option<DebugInfo>,
}

/// Options that LLVM IR records, as module flags or function attributes, and that a back end obeys.
#[derive(Clone, Copy, Debug, Default)]
pub struct CodeOptions {
    pub relocation: Relocation,
    pub stack_protector: StackProtector,
    pub stack_clash_protection: bool,
    /// `-fomit-frame-pointer`, which optimising implies.
    pub omit_frame_pointer: bool,
    /// `-fno-builtin` or `-ffreestanding`: library functions may not be assumed to do what their names say.
    pub no_builtins: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relocation {
    /// `-fno-pic`.
    Static,
    #[default]
    Pie,
    /// `-fPIC`: for a shared library.
    Pic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StackProtector {
    #[default]
    Off,
    /// Functions with a character array of eight bytes or more, or a dynamic `alloca`.
    Buffers,
    /// Functions with any array, or a local whose address escapes.
    Strong,
    All,
}

/// Most are short enough to need no allocation.
pub type GlobalName = smallvec::SmallVec<[u8; 24]>;

#[derive(Debug)]
pub struct Global {
    /// The name that the linker sees, unique among emitted globals. For a private one, a hint such as `.str.1`.
    pub name: GlobalName,
    pub kind: GlobalKind,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// Whether it is known to be in the same executable or shared library, so that no GOT or PLT is needed.
    pub dso_local: bool,
    /// `__attribute__((used))`: kept although nothing refers to it.
    pub used: bool,
    pub section: Option<Box<[u8]>>,
    pub align: Option<Align>,
    pub span: Span,
}

#[derive(Debug)]
pub enum GlobalKind {
    Function(Function),
    Variable(Variable),
    /// Another name for a function or variable of this module.
    Alias(GlobalId),
}

#[derive(Debug)]
pub struct Function {
    pub signature: SignatureId,
    /// An index into [`Module::bodies`], unless this is only a declaration.
    pub body: Option<u32>,
    pub attributes: FunctionAttributes,
    pub intrinsic: Option<Intrinsic>,
}

#[derive(Debug)]
pub struct Variable {
    pub ty: Ty,
    /// None for a declaration.
    pub initializer: Option<Constant>,
    pub constant: bool,
    /// Whether its address is of no interest, as for a string literal, so that equal ones may be merged.
    pub unnamed_addr: bool,
    pub thread_local: Option<TlsModel>,
}

keywords! {
    Linkage {
        External "external" Internal "internal" Private "private" Weak "weak" ExternWeak "extern_weak"
        Common "common" AvailableExternally "available_externally"
    }
}

keywords! {
    Visibility { Default "default" Hidden "hidden" Protected "protected" }
}

keywords! {
    /// The most general way in which a thread-local variable may have to be reached.
    TlsModel { GeneralDynamic "" LocalDynamic "localdynamic" InitialExec "initialexec" LocalExec "localexec" }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FunctionAttributes: u16 {
        const ALWAYS_INLINE = 1;
        const NO_INLINE = 1 << 1;
        const INLINE_HINT = 1 << 2;
        const NO_RETURN = 1 << 3;
        /// `setjmp` and its kin.
        const RETURNS_TWICE = 1 << 4;
        const COLD = 1 << 5;
        /// `__attribute__((const))`.
        const READ_NONE = 1 << 6;
        /// `__attribute__((pure))`.
        const READ_ONLY = 1 << 7;
        const NO_STACK_PROTECTOR = 1 << 8;
    }
}

impl Global {
    pub fn as_function(&self) -> Option<&Function> {
        match &self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Whether only this module can name it.
    pub fn is_local(&self) -> bool {
        matches!(self.linkage, Linkage::Internal | Linkage::Private)
    }

    pub fn is_definition(&self) -> bool {
        match &self.kind {
            GlobalKind::Function(function) => function.body.is_some(),
            GlobalKind::Variable(variable) => variable.initializer.is_some(),
            GlobalKind::Alias(_) => true,
        }
    }
}

impl Module {
    pub fn new(source_name: Vec<u8>, target: Target, options: CodeOptions) -> Module {
        Module {
            source_name,
            target,
            options,
            spellings: Spellings::default(),
            types: Types::default(),
            signatures: IndexSet::default(),
            globals: Vec::new(),
            emitted: Vec::new(),
            bodies: Vec::new(),
            always_inline_users: Vec::new(),
            assembly: Vec::new(),
            constructors: Vec::new(),
            destructors: Vec::new(),
            debug: None,
        }
    }

    pub fn intern_signature(&mut self, signature: Signature) -> SignatureId {
        SignatureId::new(self.signatures.insert_full(signature).0)
    }

    pub fn body_of(&self, global: GlobalId) -> Option<&Body> {
        Some(&self.bodies[self[global].as_function()?.body? as usize])
    }

    /// The emitted function definitions, in order.
    pub fn definitions(&self) -> impl Iterator<Item = (GlobalId, &Body)> {
        self.emitted.iter().filter_map(|&global| Some((global, self.body_of(global)?)))
    }

    /// The function that a call names directly.
    #[inline]
    pub fn called(&self, callee: Value) -> Option<&Function> {
        self[callee.as_global()?].as_function()
    }
}

impl Index<GlobalId> for Module {
    type Output = Global;

    fn index(&self, global: GlobalId) -> &Global {
        &self.globals[global.index()]
    }
}

impl IndexMut<GlobalId> for Module {
    fn index_mut(&mut self, global: GlobalId) -> &mut Global {
        &mut self.globals[global.index()]
    }
}

impl Index<SignatureId> for Module {
    type Output = Signature;

    fn index(&self, signature: SignatureId) -> &Signature {
        &self.signatures[signature.index()]
    }
}
