//! What is known about the translation unit so far: its types, objects, functions and strings.
//!
//! These tables outlive the arena, and later declarations update them, so linkage and attributes are final only
//! once the file has ended.

use std::ops::{Index, IndexMut};

use super::builtins::{Builtin, va_list_tag};
use super::constant::Value;
use crate::source::{Span, Symbol};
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
    pub(super) fn new(name: Symbol, span: Span, ty: Type, flags: Flags) -> Self {
        Local {
            name,
            span,
            ty,
            declared_ty: ty,
            flags,
            align: None,
            cleanup: None,
            register: None,
            mentions: 0,
            value: None,
        }
    }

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

bitflags::bitflags! {
    /// What specifiers, attributes and uses say about an object or a function.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u64 {
        const FUNCTION = 1 << 0;
        const PARAMETER = 1 << 1;
        const REGISTER = 1 << 2;
        const THREAD_LOCAL = 1 << 3;
        const CONSTEXPR = 1 << 4;
        const INLINE = 1 << 5;
        /// Some declaration makes an inline function's body its external definition, by C99's rule or GNU89's.
        const EXTERNALLY_DEFINED = 1 << 6;
        /// Declared by a call, or by the use of a `__builtin_` name.
        const IMPLICIT = 1 << 7;
        /// Named in an expression, even one that is not evaluated. A local has `mentions` instead.
        const REFERENCED = 1 << 8;
        /// Named in an expression that is evaluated.
        const USED = 1 << 9;
        const ADDRESS_TAKEN = 1 << 10;
        /// The C library function of this name. Set when the function is first named in an expression.
        const LIBRARY = 1 << 11;
        const NORETURN = 1 << 12;
        const RETURNS_TWICE = 1 << 13;
        const WEAK = 1 << 14;
        /// `weakref`: uses refer, weakly, to the symbol in `Attributes::alias`.
        const WEAK_REFERENCE = 1 << 15;
        /// `used` or `retain`: emitted even if nothing refers to it.
        const KEEP = 1 << 16;
        const MAYBE_UNUSED = 1 << 17;
        const ALWAYS_INLINE = 1 << 18;
        const NOINLINE = 1 << 19;
        const GNU_INLINE = 1 << 20;
        const CONST = 1 << 21;
        const PURE = 1 << 22;
        const MALLOC = 1 << 23;
        const COLD = 1 << 24;
        const HOT = 1 << 25;
        const NOTHROW = 1 << 26;
        const WARN_UNUSED_RESULT = 1 << 27;
        const RETURNS_NONNULL = 1 << 28;
        const COMMON = 1 << 29;
        const NOCOMMON = 1 << 30;
        const DEPRECATED = 1 << 31;
        const UNAVAILABLE = 1 << 32;
        const RETIRED = Self::DEPRECATED.bits() | Self::UNAVAILABLE.bits();
        /// `ifunc`: `Attributes::alias` names a resolver that the dynamic loader calls.
        const INDIRECT_FUNCTION = 1 << 33;
        /// `nonstring`: a character array that need not end in a null.
        const NONSTRING = 1 << 34;
        /// A declaration of it was wrong and has been reported.
        const INVALID = 1 << 35;
        /// `packed`, on its way to a member, a record or an enumeration.
        const PACKED = 1 << 36;
        const TRANSPARENT_UNION = 1 << 37;
        /// C11 6.7.6.3p7: a parameter declared as `[static n]`, which points to that many elements.
        const STATIC_LENGTH = 1 << 38;
        const NO_STACK_PROTECTOR = 1 << 39;
        /// `fallthrough`, on its way to a statement.
        const FALLTHROUGH = 1 << 40;
        /// Some declaration has `_Alignas`.
        const ALIGNAS = 1 << 41;
    }
}

/// The attributes that carry a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Attributes {
    /// From `_Alignas` or `aligned`. It replaces the type's alignment.
    pub align: Option<u32>,
    /// The symbol's name where it is not the identifier: `asm("name")`, or `name` for `__builtin_name`.
    pub asm_label: Option<StringId>,
    pub section: Option<StringId>,
    /// The symbol that `alias`, `weakref` or `ifunc` names.
    pub alias: Option<StringId>,
    pub visibility: Option<Visibility>,
    pub tls_model: Option<TlsModel>,
    /// The priority, which is 65535 by default.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    pub format: Option<Format>,
    /// `format_arg`: the argument, counted from zero, that the returned format string is a translation of.
    pub format_argument: Option<u16>,
    /// One bit for each of the first 64 arguments that must not be null.
    pub nonnull: u64,
    /// The text given to `deprecated` or `unavailable`.
    pub message: Option<StringId>,
}

impl Attributes {
    pub const NONE: Attributes = Attributes {
        align: None,
        asm_label: None,
        section: None,
        alias: None,
        visibility: None,
        tls_model: None,
        constructor: None,
        destructor: None,
        format: None,
        format_argument: None,
        nonnull: 0,
        message: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlsModel {
    GlobalDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

/// The `format` attribute, which library functions such as `printf` have without saying so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub family: FormatFamily,
    /// Which argument is the format string, counted from zero.
    pub string: u16,
    /// The first argument that it describes; `None` if they come in a `va_list`.
    pub first_argument: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatFamily {
    Printf,
    Scanf,
}

/// The contents of string literals.
#[derive(Debug, Default)]
pub struct Strings {
    bytes: Vec<u8>,
    literals: Vec<StringLiteral>,
}

#[derive(Clone, Copy, Debug)]
pub struct StringLiteral {
    /// Its array type, which counts the final null.
    pub ty: Type,
    pub span: Span,
    /// For `__func__` and its kin: that identifier, and the function it describes.
    pub predefined: Option<(Symbol, GlobalId)>,
    end: usize,
}

tables!(Strings { literals[StringId] = StringLiteral; });

impl Strings {
    pub fn add(&mut self, bytes: &[u8], ty: Type, span: Span) -> StringId {
        self.bytes.extend_from_slice(bytes);
        self.literals.push(StringLiteral { ty, span, predefined: None, end: self.bytes.len() });
        StringId(self.literals.len() as u32 - 1)
    }

    /// The elements in little-endian order, without the final null.
    pub fn bytes(&self, id: StringId) -> &[u8] {
        let start = id.index().checked_sub(1).map_or(0, |previous| self.literals[previous].end);
        &self.bytes[start..self[id].end]
    }
}

impl Unit {
    pub fn new(dialect: Dialect) -> Self {
        let (globals, locals, labels) = (Vec::with_capacity(2048), Vec::new(), Vec::new());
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
    pub(super) fn add_local(&mut self, local: Local) -> LocalId {
        self.locals.push(local);
        LocalId(self.locals.len() as u32 - 1)
    }

    /// The name that the linker sees.
    pub fn link_name<'s>(&'s self, id: GlobalId, spellings: &'s crate::source::Spellings) -> &'s [u8] {
        let global = &self[id];
        global.attributes().asm_label.map_or_else(|| spellings.bytes(global.name), |label| self.strings.bytes(label))
    }
}
