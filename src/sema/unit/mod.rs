//! What is known about the translation unit so far: its types, objects, functions and strings.
//!
//! These tables outlive the arena, and later declarations update them, so linkage and attributes are final only
//! once the file has ended.

mod attributes;
mod flags;
mod strings;

pub use attributes::*;
pub use flags::Flags;
pub use strings::Strings;

use super::builtins::{Builtin, va_list_tag};
use super::constant::Value;
use crate::ast::Name;
use crate::source::{Span, Spellings, Symbol};
use crate::target::Dialect;
use crate::types::{Type, Types, ids, tables};

ids! {
    /// A function, or an object of static or thread storage duration.
    GlobalId;
    /// A parameter or automatic object. Ids start again from zero in each external declaration.
    LocalId;
    /// A label. Ids start again from zero in each function.
    LabelId;
    /// One occurrence of a string literal.
    StringId;
}

#[derive(Debug)]
pub struct Unit {
    pub dialect: Dialect,
    pub types: Types,
    /// In order of first declaration.
    pub globals: Vec<Global>,
    /// Those of the latest external declaration only.
    pub locals: Vec<Local>,
    /// Those of the latest function only.
    pub labels: Vec<Label>,
    /// Those that govern any part of the latest function, from when it has been checked until the next declaration is.
    pub floating: FloatingPragmas,
    pub strings: Strings,
    /// The record behind `va_list`.
    pub va_list_tag: Type,
}

tables!(Unit {
    globals[GlobalId] = Global;
    locals[LocalId] = Local;
    labels[LabelId] = Label;
});

/// What the standard pragmas say of floating operations.
#[derive(Clone, Copy, Debug, Default)]
pub struct FloatingPragmas {
    /// C11 7.12.2: `FP_CONTRACT OFF`.
    pub forbids_contraction: bool,
    /// C11 7.6.1: `FENV_ACCESS ON`.
    pub accesses_environment: bool,
}

/// C11 6.2.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    Internal,
    /// A `static` object in a block, or a compound literal outside a function.
    None,
}

/// C11 6.9.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DefinitionState {
    Declared,
    /// An object without an initialiser. At the end of the file it is defined as zero.
    Tentative,
    Defined,
}

#[derive(Clone, Debug)]
pub struct Global {
    /// `Symbol::EMPTY` for a compound literal. See also `Unit::link_name`.
    pub name: Symbol,
    /// The name in its definition, or else in its latest declaration.
    pub span: Span,
    /// The composite of every declaration's type.
    pub ty: Type,
    pub linkage: Linkage,
    pub state: DefinitionState,
    pub flags: Flags,
    /// The function whose body declares this `static` object.
    pub owner: Option<GlobalId>,
    /// The initial value of an object; `None` is all zero.
    pub value: Option<Box<Value>>,
    /// What a call to this function does, if the compiler knows. Set with `Flags::LIBRARY`.
    pub builtin: Option<Builtin>,
    attributes: Option<Box<Attributes>>,
}

impl Global {
    pub(super) fn new(name: Symbol, span: Span, ty: Type, linkage: Linkage, flags: Flags) -> Self {
        let state = DefinitionState::Declared;
        Global { name, span, ty, linkage, state, flags, owner: None, value: None, builtin: None, attributes: None }
    }

    pub(super) fn attributes_mut(&mut self) -> &mut Attributes {
        self.attributes.get_or_insert_with(|| Box::new(Attributes::NONE))
    }

    pub fn has_attributes(&self) -> bool {
        self.attributes.is_some()
    }

    pub fn attributes(&self) -> &Attributes {
        static NONE: Attributes = Attributes::NONE;
        self.attributes.as_deref().unwrap_or(&NONE)
    }

    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// C11 6.7.4p7: the body serves only for inlining, and the symbol is defined in another file.
    pub fn is_inline_definition(&self) -> bool {
        self.linkage == Linkage::External && self.is(Flags::INLINE) && !self.is(Flags::EXTERNALLY_DEFINED)
    }
}

#[derive(Clone, Debug)]
pub struct Local {
    /// `Symbol::EMPTY` for an unnamed parameter.
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    /// The type as written: a parameter's may be an array or a function.
    pub declared_ty: Type,
    pub flags: Flags,
    /// From `_Alignas` or `aligned`. It replaces the type's alignment.
    pub align: Option<u32>,
    /// GNU `cleanup`: the function that is passed the object's address when its scope is left.
    pub cleanup: Option<GlobalId>,
    /// GNU `register int x asm("rdi")`: the register it occupies as an operand of `asm`.
    pub register: Option<StringId>,
    /// How many times it is named, even where that is not evaluated.
    pub mentions: u32,
    /// The value of a `const` object whose initialiser is constant.
    pub value: Option<Box<Value>>,
}

impl Local {
    /// A local is filled in where it stays, since to copy one that was just put together is slow.
    const BLANK: Local = Local {
        name: Symbol::EMPTY,
        span: Span::NONE,
        ty: Type::ERROR,
        declared_ty: Type::ERROR,
        flags: Flags::empty(),
        align: None,
        cleanup: None,
        register: None,
        mentions: 0,
        value: None,
    };

    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    pub name: Symbol,
    /// Its definition, or its first use until that is seen.
    pub span: Span,
    /// `REFERENCED`, `ADDRESS_TAKEN` and `MAYBE_UNUSED`.
    pub flags: Flags,
    pub is_defined: bool,
    /// Declared by GNU `__label__`.
    pub is_local: bool,
    pub function: GlobalId,
    /// The innermost object in scope here that has a cleanup or a variable length. No jump enters such a scope,
    /// so a jump to this label ends the lives of exactly the objects declared after that one.
    pub guard: Option<LocalId>,
}

impl Unit {
    pub fn new(dialect: Dialect) -> Self {
        let (globals, locals, labels) = (Vec::with_capacity(640), Vec::new(), Vec::new());
        let mut types = Types::new(dialect);
        let va_list_tag = va_list_tag(&mut types);
        Unit {
            dialect,
            types,
            globals,
            locals,
            labels,
            floating: FloatingPragmas::default(),
            strings: Strings::default(),
            va_list_tag,
        }
    }

    #[inline(always)]
    pub(super) fn add_global(&mut self, global: Global) -> GlobalId {
        self.globals.push(global);
        GlobalId(self.globals.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn add_local(&mut self, name: Name, ty: Type, flags: Flags) -> LocalId {
        let id = LocalId(self.locals.len() as u32);
        self.locals.push(Local::BLANK);
        let local = &mut self[id];
        (local.name, local.span, local.ty, local.declared_ty, local.flags) = (name.symbol, name.span, ty, ty, flags);
        id
    }

    /// The name that the linker sees.
    pub fn link_name<'s>(&'s self, id: GlobalId, spellings: &'s Spellings) -> &'s [u8] {
        let global = &self[id];
        global.attributes().asm_label.map_or_else(|| spellings.bytes(global.name), |label| self.strings.bytes(label))
    }
}
