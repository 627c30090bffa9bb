//! Which words are keywords (C11 6.4.1) in which dialect.

use super::Kind::{self, *};
use crate::target::{Dialect, Standard};

/// Keywords of every dialect that are spelled as [`Kind::text`] gives them.
#[rustfmt::skip]
const UNIVERSAL: &[Kind] = &[
    Auto, Break, Case, Char, Const, Continue, Default, Do, Double, Else, Enum, Extern, Float, For, Goto, If, Int, Long,
    Register, Return, Short, Signed, Sizeof, Static, Struct, Switch, Typedef, Union, Unsigned, Void, Volatile, While,
    Alignas, Alignof, Atomic, Bool, Complex, Generic, Imaginary, Noreturn, StaticAssert, ThreadLocal, Func, BitInt,
    Decimal, Attribute, AutoType, Extension, Float16, Float128, Function, GnuAlignof, GnuThread, Imag, Int128, Label,
    Nullability, PrettyFunction, Real, BuiltinChooseExpr, BuiltinConvertVector, BuiltinOffsetof,
    BuiltinTypesCompatible, BuiltinVaArg,
];

/// Further spellings, which are reserved names and so exist in every dialect too.
const ALTERNATIVE: &[(&str, Kind)] = &[
    ("_Decimal32", Decimal),
    ("_Decimal128", Decimal),
    ("_ExtInt", BitInt),
    ("_Nonnull", Nullability),
    ("_Null_unspecified", Nullability),
    ("__alignof", GnuAlignof),
    ("__asm", Asm),
    ("__asm__", Asm),
    ("__attribute", Attribute),
    ("__complex", Complex),
    ("__complex__", Complex),
    ("__const", Const),
    ("__const__", Const),
    ("__imag", Imag),
    ("__inline", Inline),
    ("__inline__", Inline),
    ("__real", Real),
    ("__restrict", Restrict),
    ("__restrict__", Restrict),
    ("__signed", Signed),
    ("__signed__", Signed),
    ("__typeof", Typeof),
    ("__typeof__", Typeof),
    ("__typeof_unqual", TypeofUnqual),
    ("__typeof_unqual__", TypeofUnqual),
    ("__volatile", Volatile),
    ("__volatile__", Volatile),
];

pub fn of(dialect: &Dialect) -> impl Iterator<Item = (&'static str, Kind)> {
    let (c99, c23) = (dialect.standard >= Standard::C99, dialect.standard >= Standard::C23);
    let unreserved = [
        (dialect.gnu || dialect.asm_keyword, "asm", Asm),
        (c99 || dialect.gnu, "inline", Inline),
        (c99, "restrict", Restrict),
        (c23 || dialect.gnu, "typeof", Typeof),
        (c23, "alignas", Alignas),
        (c23, "alignof", Alignof),
        (c23, "bool", Bool),
        (c23, "constexpr", Constexpr),
        (c23, "false", False),
        (c23, "nullptr", Nullptr),
        (c23, "static_assert", StaticAssert),
        (c23, "thread_local", ThreadLocal),
        (c23, "true", True),
        (c23, "typeof_unqual", TypeofUnqual),
    ];
    let unreserved = unreserved.into_iter().filter_map(|(exists, spelling, kind)| exists.then_some((spelling, kind)));
    UNIVERSAL.iter().map(|&kind| (kind.text(), kind)).chain(ALTERNATIVE.iter().copied()).chain(unreserved)
}
