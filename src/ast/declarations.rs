//! Declarations (C11 6.7).

use super::{Attributes, Expr, ExprOrType, Name, StringLiteral};
use crate::lexer::Pragma;
use crate::source::{Span, Spellings, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub specifiers: &'a Specifiers<'a>,
    /// Empty in `struct s;`.
    pub declarators: &'a [InitDeclarator<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator<'a> {
    pub declarator: &'a Declarator<'a>,
    /// GNU `asm("symbol")`.
    pub asm_label: Option<StringLiteral<'a>>,
    pub initializer: Option<Initializer<'a>>,
}

/// C11 6.7.10. C23 lets the message go.
#[derive(Clone, Copy, Debug)]
pub struct StaticAssert<'a> {
    pub condition: &'a Expr<'a>,
    pub message: Option<StringLiteral<'a>>,
    pub span: Span,
}

/// Declaration specifiers. The parser has refused those that cannot be combined, and any storage class or function
/// specifier in a type name or a member.
#[derive(Clone, Copy, Debug, Default)]
pub struct Specifiers<'a> {
    pub storage: Option<StorageClass>,
    pub flags: SpecifierFlags,
    pub qualifiers: Qualifiers,
    pub ty: TypeSpecifier<'a>,
    /// The operand of each `_Alignas`.
    pub alignments: &'a [ExprOrType<'a>],
    /// Those before or among the specifiers. They apply to every declarator.
    pub attributes: Attributes<'a>,
    /// Empty, at the declarator, when there are no specifiers at all.
    pub span: Span,
}

impl Specifiers<'_> {
    /// Whether there is no attribute and no `_Alignas` among them.
    pub fn is_unadorned(&self) -> bool {
        self.attributes.is_empty() && self.alignments.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct SpecifierFlags: u8 {
        const THREAD_LOCAL = 1;
        const CONSTEXPR = 2;
        const INLINE = 4;
        const NORETURN = 8;
        /// `_Complex`, beside a `TypeSpecifier::Basic` or `BitInt`.
        const COMPLEX = 16;
        /// `signed` was written, which matters to a message but not to the type.
        const SIGNED = 32;
    }

    /// C11 6.7.3.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const ATOMIC = 8;
    }
}

/// C11 6.7.2.
#[derive(Clone, Copy, Debug, Default)]
// A tag of its own is quicker to test than one packed into an operand.
#[repr(u8)]
pub enum TypeSpecifier<'a> {
    Error,
    /// None was written: `int` in old C. The parser has not reported it.
    #[default]
    Implicit,
    Basic(BasicType),
    BitInt {
        width: &'a Expr<'a>,
        is_unsigned: bool,
    },
    TypedefName(Name),
    Record(&'a RecordSpecifier<'a>),
    Enum(&'a EnumSpecifier<'a>),
    /// `_Atomic(type)`.
    Atomic(&'a TypeName<'a>),
    Typeof {
        is_unqualified: bool,
        operand: ExprOrType<'a>,
    },
    /// C23 `auto` or GNU `__auto_type`: the initialiser gives the type.
    Inferred,
}

/// The type that a valid set of keywords names (C11 6.7.2p2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BasicType {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    Float16,
    Float,
    Double,
    LongDouble,
    Float128,
}

/// C11 6.7.2.1.
#[derive(Clone, Copy, Debug)]
pub struct RecordSpecifier<'a> {
    pub is_union: bool,
    pub tag: Option<Name>,
    /// Absent when there are no braces.
    pub members: Option<&'a [Member<'a>]>,
    /// Those after the keyword and those after the closing brace.
    pub attributes: Attributes<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Member<'a> {
    /// A malformed member was skipped, so a name that is not found may have been there.
    Error,
    /// With no declarators, an anonymous struct or union, or nothing.
    Fields {
        specifiers: &'a Specifiers<'a>,
        declarators: &'a [FieldDeclarator<'a>],
    },
    StaticAssert(&'a StaticAssert<'a>),
    Pragma(&'a Pragma),
}

#[derive(Clone, Copy, Debug)]
pub struct FieldDeclarator<'a> {
    /// Has no name in `int : 3`.
    pub declarator: &'a Declarator<'a>,
    pub bit_width: Option<&'a Expr<'a>>,
}

/// C11 6.7.2.2.
#[derive(Clone, Copy, Debug)]
pub struct EnumSpecifier<'a> {
    pub tag: Option<Name>,
    /// C23 `enum e : type`.
    pub underlying: Option<&'a TypeName<'a>>,
    /// Absent when there are no braces.
    pub enumerators: Option<&'a [Enumerator<'a>]>,
    /// Those after the keyword and those after the closing brace.
    pub attributes: Attributes<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub name: Name,
    pub attributes: Attributes<'a>,
    pub value: Option<&'a Expr<'a>>,
}

/// C11 6.7.6, flattened.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declarator<'a> {
    /// Absent in an abstract declarator.
    pub name: Option<Name>,
    /// In the order one says them: `*a[3]` is "array of 3, pointer to". The type is built from the last to the first.
    pub derivations: &'a [Derivation<'a>],
    /// Those on the declared entity: before the declarator, inside its parentheses, after its name or after its end.
    pub attributes: Attributes<'a>,
    /// Some `*` among the derivations has attributes.
    pub has_pointer_attributes: bool,
    /// The type is not to be trusted, but the name should be declared so that its uses stay silent.
    pub is_invalid: bool,
    pub span: Span,
}

impl Declarator<'_> {
    pub fn has_attributes(&self) -> bool {
        !self.attributes.is_empty() || self.has_pointer_attributes
    }

    /// Whether the declarator itself says that its name is a function (C11 6.9.1p2).
    pub fn is_function(&self) -> bool {
        let outermost = self.derivations.first().map(|derivation| derivation.kind);
        matches!(outermost, Some(DerivationKind::Prototype { .. } | DerivationKind::OldStyle(_)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Derivation<'a> {
    pub kind: DerivationKind<'a>,
    /// The `*`, the brackets or the parentheses.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DerivationKind<'a> {
    Pointer {
        qualifiers: Qualifiers,
        attributes: Attributes<'a>,
    },
    /// Qualifiers and `static` are parsed anywhere, though only a parameter may have them.
    Array {
        size: ArraySize<'a>,
        qualifiers: Qualifiers,
        is_static: bool,
    },
    /// A parameter type list. `(void)` is one unnamed parameter; only C23 `(...)` has none.
    Prototype {
        parameters: &'a [Parameter<'a>],
        is_variadic: bool,
    },
    /// An identifier list, which is empty in `()` under every standard.
    OldStyle(&'a [Name]),
}

#[derive(Clone, Copy, Debug)]
pub enum ArraySize<'a> {
    Unspecified,
    /// `[*]`.
    Star,
    Expr(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub specifiers: &'a Specifiers<'a>,
    pub declarator: &'a Declarator<'a>,
    pub span: Span,
}

/// C11 6.7.7. Only that of a C23 compound literal can have a storage class.
#[derive(Clone, Copy, Debug)]
pub struct TypeName<'a> {
    pub specifiers: &'a Specifiers<'a>,
    pub declarator: &'a Declarator<'a>,
    pub span: Span,
}

/// C11 6.7.9.
#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    Expr(&'a Expr<'a>),
    List(&'a InitializerList<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct InitializerList<'a> {
    /// If the list starts with many plain numbers, as a generated table does: those, in runs. More elements follow.
    pub leading_numbers: &'a [&'a [ListedNumber]],
    pub elements: &'a [Element<'a>],
    pub span: Span,
}

impl<'a> InitializerList<'a> {
    /// How many elements it has, the leading numbers included.
    pub fn count(&self) -> usize {
        self.leading_numbers.iter().map(|run| run.len()).sum::<usize>() + self.elements.len()
    }

    /// The leading numbers as elements, and then the rest.
    pub fn all_elements(&self, spellings: &Spellings) -> impl Iterator<Item = Element<'a>> {
        let numbers = self.leading_numbers.iter().copied().flatten();
        let numbers = numbers.map(|number| Element::Number(number.spelling, number.span(spellings)));
        numbers.chain(self.elements.iter().copied())
    }
}

/// A number that is written in a file, and is a whole element of a list.
#[derive(Clone, Copy, Debug)]
pub struct ListedNumber {
    pub spelling: Symbol,
    pub start: u32,
}

impl ListedNumber {
    pub fn span(self, spellings: &Spellings) -> Span {
        Span { start: self.start, end: self.start + spellings.bytes(self.spelling).len() as u32 }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Element<'a> {
    /// Means the same as an `ExprKind::Number`. Tables are full of them, so it has no node of its own.
    Number(Symbol, Span),
    Expr(&'a Expr<'a>),
    List(&'a InitializerList<'a>),
    Designated(&'a Designated<'a>),
}

const _: () = assert!(size_of::<Element>() == 16);

#[derive(Clone, Copy, Debug)]
pub struct Designated<'a> {
    /// Never empty.
    pub designators: &'a [Designator<'a>],
    pub initializer: Initializer<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator<'a> {
    Member(Name),
    Index(&'a Expr<'a>),
    /// GNU `[first ... last]`.
    Range(&'a Expr<'a>, &'a Expr<'a>),
}
