//! What a type is, once typedef names are looked through.

use super::{EnumId, RecordId, Type, VlaId};
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// A tag of its own is quicker to test than one packed into a `Length`.
#[repr(u8)]
pub enum TypeKind {
    Error,
    Void,
    /// C23 `nullptr_t`.
    NullPtr,
    /// A standard integer type, `_Bool` and `__int128` included.
    Integer(IntegerKind),
    /// C23 `_BitInt(N)`.
    BitInt(IntegerFormat),
    Enum(EnumId),
    Float(FloatKind),
    /// A pair of floating or, in GNU C, integer parts.
    Complex(Type),
    Pointer(Type),
    /// The element's qualifiers are kept on the array's own id; `Types::element` puts them back.
    Array {
        element: Type,
        length: Length,
    },
    Function(Signature),
    Record(RecordId),
    Atomic(Type),
    /// GNU `vector_size`.
    Vector {
        element: Type,
        count: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u64),
    /// `[]`
    Unknown,
    /// Computed at run time, or `[*]` in a prototype.
    Variable(VlaId),
}

/// In order of conversion rank (C11 6.3.1.1p1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntegerKind {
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
}

impl IntegerKind {
    pub const ALL: [IntegerKind; 14] = {
        use IntegerKind::*;
        [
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
        ]
    };

    pub fn rank(self) -> u8 {
        if self == IntegerKind::Char { 1 } else { self as u8 / 2 }
    }

    pub fn to_unsigned(self) -> IntegerKind {
        if self == IntegerKind::Bool { self } else { Self::ALL[usize::from(self.rank()) * 2 + 1] }
    }

    pub(super) fn format(self, char_is_signed: bool) -> IntegerFormat {
        let bits = [1, 8, 16, 32, 64, 64, 128][usize::from(self.rank())];
        let signed = if self == IntegerKind::Char { char_is_signed } else { self != self.to_unsigned() };
        IntegerFormat { bits, signed }
    }

    pub fn name(self) -> &'static str {
        const NAMES: [&str; 14] = [
            "_Bool",
            "char",
            "signed char",
            "unsigned char",
            "short",
            "unsigned short",
            "int",
            "unsigned int",
            "long",
            "unsigned long",
            "long long",
            "unsigned long long",
            "__int128",
            "unsigned __int128",
        ];
        NAMES[self as usize]
    }
}

/// The values of an integer type. `_Bool` has one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerFormat {
    pub bits: u8,
    pub signed: bool,
}

impl IntegerFormat {
    /// Reduces `value` modulo 2^bits, then extends it to 128 bits as this format's signedness says.
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - u32::from(self.bits);
        if self.signed { (value << spare) >> spare } else { (((value as u128) << spare) >> spare) as i128 }
    }

    /// Whether `value` is in range.
    pub fn holds(self, value: i128) -> bool {
        self.wrap(value) == value && (self.signed || value >= 0)
    }

    /// A wrapped value in decimal. The upper half of `unsigned __int128` is held as negative numbers.
    pub fn display(self, value: i128) -> String {
        if self.signed { value.to_string() } else { (value as u128).to_string() }
    }
}

/// In order of conversion rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatKind {
    Float16,
    Float,
    Double,
    /// x87 extended precision or IEEE binary128, as the target says.
    LongDouble,
    Float128,
}

impl FloatKind {
    pub const ALL: [FloatKind; 5] =
        [FloatKind::Float16, FloatKind::Float, FloatKind::Double, FloatKind::LongDouble, FloatKind::Float128];

    pub fn size(self) -> u64 {
        [2, 4, 8, 16, 16][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["_Float16", "float", "double", "long double", "__float128"][self as usize]
    }
}

/// A function type. `Types::parameters` lists its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Type,
    pub form: SignatureForm,
    /// GNU `noreturn` belongs to the type, so that it holds for calls through pointers too.
    pub noreturn: bool,
    pub(super) first_parameter: u32,
    pub(super) parameter_count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignatureForm {
    Prototype,
    /// A prototype that ends in `...`.
    Variadic,
    /// `()` before C23: nothing is known of the parameters.
    Unspecified,
    /// From a definition with an identifier list. The parameters are the promoted types.
    OldStyle,
}

impl Signature {
    pub fn has_prototype(&self) -> bool {
        matches!(self.form, SignatureForm::Prototype | SignatureForm::Variadic)
    }

    pub fn never_returning(self) -> Signature {
        Signature { noreturn: true, ..self }
    }

    pub fn is_variadic(&self) -> bool {
        self.form == SignatureForm::Variadic
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Typedef {
    pub name: Symbol,
    pub span: Span,
    /// The type it stands for.
    pub ty: Type,
}
