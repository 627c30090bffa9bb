//! C's types (C11 6.2.5) as 32-bit ids into one table.
//!
//! A [`Type`] carries its qualifiers and its [`Class`] in its low bits, so most questions about it need no table. A
//! typedef name is a type of its own, which lets a message spell a type as the user did; [`Types::kind`] looks through
//! it. Two ids may therefore name one type: compare them with [`Types::same`] or [`Types::compatible`], not with `==`.

mod class;
mod compatibility;
mod display;
mod kind;
mod layout;
mod query;
mod table;
mod tagged;

pub use class::Class;
pub use kind::{FloatKind, IntegerFormat, IntegerKind, Length, Signature, SignatureForm, TypeKind, Typedef};
pub use layout::{MAX_OBJECT_SIZE, MemberRequest, RecordRequest};
pub(crate) use table::tables;
pub use table::{MAX_TYPE_DEPTH, Types};
pub use tagged::{Enum, Enumerator, Field, Record, RecordKind};

/// Defines typed indices into tables.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use ids;

ids! {
    /// A structure or union.
    RecordId;
    /// A member. The members of one record have consecutive ids.
    FieldId;
    EnumId;
    EnumeratorId;
    TypedefId;
}

/// The run-time length of one variable length array declarator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VlaId(pub u32);

bitflags::bitflags! {
    /// C11 6.7.3. `_Atomic` may change a type's size, so it is a [`TypeKind`] instead.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
    }
}

/// A type and its qualifiers, those that came through a typedef or from an array's elements included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

const QUALIFIER_BITS: u32 = 3;
const QUALIFIER_MASK: u32 = (1 << QUALIFIER_BITS) - 1;
const INDEX_SHIFT: u32 = QUALIFIER_BITS + Class::BITS;

impl Type {
    /// The type of whatever was already reported as wrong. It suits every use, so one mistake gives one error.
    pub const ERROR: Type = Type::at(0, Class::Error);
    pub const VOID: Type = Type::at(1, Class::Void);
    pub const NULLPTR: Type = Type::at(2, Class::NullPtr);
    pub const BOOL: Type = Type::integer(IntegerKind::Bool);
    pub const CHAR: Type = Type::integer(IntegerKind::Char);
    pub const SIGNED_CHAR: Type = Type::integer(IntegerKind::SignedChar);
    pub const UNSIGNED_CHAR: Type = Type::integer(IntegerKind::UnsignedChar);
    pub const SHORT: Type = Type::integer(IntegerKind::Short);
    pub const UNSIGNED_SHORT: Type = Type::integer(IntegerKind::UnsignedShort);
    pub const INT: Type = Type::integer(IntegerKind::Int);
    pub const UNSIGNED_INT: Type = Type::integer(IntegerKind::UnsignedInt);
    pub const LONG: Type = Type::integer(IntegerKind::Long);
    pub const UNSIGNED_LONG: Type = Type::integer(IntegerKind::UnsignedLong);
    pub const LONG_LONG: Type = Type::integer(IntegerKind::LongLong);
    pub const UNSIGNED_LONG_LONG: Type = Type::integer(IntegerKind::UnsignedLongLong);
    pub const INT128: Type = Type::integer(IntegerKind::Int128);
    pub const UNSIGNED_INT128: Type = Type::integer(IntegerKind::UnsignedInt128);
    pub const FLOAT16: Type = Type::floating(FloatKind::Float16);
    pub const FLOAT: Type = Type::floating(FloatKind::Float);
    pub const DOUBLE: Type = Type::floating(FloatKind::Double);
    pub const LONG_DOUBLE: Type = Type::floating(FloatKind::LongDouble);
    pub const FLOAT128: Type = Type::floating(FloatKind::Float128);
    pub const VOID_POINTER: Type = Type::at(Type::FLOAT128.index() + 1, Class::Pointer);
    /// `size_t`
    pub const SIZE: Type = Type::UNSIGNED_LONG;
    /// `ptrdiff_t`
    pub const PTRDIFF: Type = Type::LONG;

    const fn at(index: usize, class: Class) -> Type {
        assert!(index >> (u32::BITS - INDEX_SHIFT) == 0, "there are too many types");
        Type((index as u32) << INDEX_SHIFT | (class as u32) << QUALIFIER_BITS)
    }

    pub const fn integer(kind: IntegerKind) -> Type {
        Type::at(3 + kind as usize, TypeKind::Integer(kind).class())
    }

    pub const fn floating(kind: FloatKind) -> Type {
        Type::at(3 + IntegerKind::ALL.len() + kind as usize, Class::Float)
    }

    pub const fn complex(part: FloatKind) -> Type {
        Type::at(Type::VOID_POINTER.index() + 1 + part as usize, Class::Complex)
    }

    /// A dense number that ignores qualifiers, for side tables.
    pub const fn index(self) -> usize {
        (self.0 >> INDEX_SHIFT) as usize
    }

    #[inline]
    pub fn class(self) -> Class {
        Class::from_bits(self.0 >> QUALIFIER_BITS)
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_retain((self.0 & QUALIFIER_MASK) as u8)
    }

    /// This type with `qualifiers` added.
    pub fn with(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 | u32::from(qualifiers.bits()))
    }

    pub fn unqualified(self) -> Type {
        Type(self.0 & !QUALIFIER_MASK)
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    /// Nothing is derived from the error type and no typedef names it, so this test is complete.
    pub fn is_error(self) -> bool {
        self.index() == 0
    }
}
