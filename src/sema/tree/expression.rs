//! Typed expressions (C11 6.5).

use std::cell::Cell;

use super::{Initializer, Stmt};
pub use crate::ast::BinaryOperator;
use crate::sema::builtins::Builtin;
use crate::sema::{GlobalId, LabelId, LocalId, StringId};
use crate::source::Span;
use crate::types::{EnumeratorId, FieldId, Type, VlaId};

#[derive(Clone, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// Only an lvalue's type has qualifiers.
    pub ty: Type,
    /// Without any parentheses around it.
    pub span: Span,
    pub(in crate::sema) flags: Cell<ExprFlags>,
}

const _: () = assert!(size_of::<Expr>() == 40);

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ExprFlags: u8 {
        const LVALUE = 1 << 0;
        const PARENTHESIZED = 1 << 1;
        /// It certainly does not fold, so asking costs nothing. Without this flag it may or may not.
        const RUNTIME = 1 << 2;
        /// It contains an assignment, a call, a volatile access or a statement.
        const SIDE_EFFECTS = 1 << 3;
        /// It contains a statement expression that defines a label.
        const CONTAINS_LABEL = 1 << 4;
        /// It takes a member of a structure that is not an lvalue, and so has a temporary lifetime (C11 6.2.4p8).
        const HAS_TEMPORARY = 1 << 5;
        /// It contains an assignment, `++` or `--`.
        const STORES = 1 << 6;
        /// It contains something that a warning which is on by default would look at.
        const NOTEWORTHY = 1 << 7;
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    /// Stands for something already reported.
    Error,
    /// An integer constant, `true` or `false`.
    Integer(u64),
    /// A `_BitInt` constant of more than 64 bits.
    WideInteger(&'a u128),
    Character(i64),
    /// The bits, in the format of the type.
    Float(&'a u128),
    /// GNU `2.0i`: the constant is the imaginary part.
    Imaginary(&'a Expr<'a>),
    NullPtr,
    /// A string literal or `__func__`.
    String(StringId),
    Enumerator(EnumeratorId),
    Local(LocalId),
    Global(GlobalId),
    Cast {
        kind: CastKind,
        operand: &'a Expr<'a>,
        is_explicit: bool,
    },
    Unary {
        operator: UnaryOperator,
        operand: &'a Expr<'a>,
    },
    /// Arithmetic operands have one type, except in a shift and where a real floating operand meets a complex one.
    /// In pointer arithmetic either operand may be the pointer, and the integer is only promoted.
    /// The operands of `&&` and `||` are promoted scalars. `at` is the operator's offset.
    Binary {
        operator: BinaryOperator,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        at: u32,
    },
    /// `value` has the target's unqualified type, `_Atomic` included. The result's type is never atomic.
    Assign {
        target: &'a Expr<'a>,
        value: &'a Expr<'a>,
        at: u32,
    },
    CompoundAssign(&'a CompoundAssign<'a>),
    Conditional(&'a Conditional<'a>),
    /// In GNU `a ?: b`, the value of `a`, which is computed once.
    Shared,
    /// `base.field` or `base->field`. A member of an anonymous record is a chain of these.
    Member {
        base: &'a Expr<'a>,
        field: FieldId,
        is_arrow: bool,
        at: u32,
    },
    /// `base` is a pointer or a vector, and `index` an integer. `is_swapped` is for `index[base]`.
    Subscript {
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
        is_swapped: bool,
    },
    Call(&'a Call<'a>),
    Builtin(&'a BuiltinCall<'a>),
    /// `operand` is absent for a type name. If `of` is a variable length array the operand is evaluated.
    SizeOf {
        of: Type,
        operand: Option<&'a Expr<'a>>,
    },
    /// What `_Alignof`, `__builtin_types_compatible_p` or an `offsetof` with constant subscripts gives.
    Measured(u64),
    /// An object of automatic storage duration. Outside a function, a compound literal is a `Global`.
    CompoundLiteral(&'a Initializer<'a>),
    /// GNU `({ ... })`: a `StmtKind::Compound`. Unless the type is `void`, the value is that of its last statement,
    /// an expression statement that may have labels.
    Statements(&'a Stmt<'a>),
    /// GNU `&&label`.
    LabelAddress(LabelId),
    /// `va_arg`. The operand is a pointer on x86-64, where `va_list` is an array, and an lvalue on AArch64.
    VaArg(&'a Expr<'a>),
    /// A cast, `sizeof`, compound literal or `va_arg` whose type name is variably modified.
    WithSizes(&'a WithSizes<'a>),
}

/// A conversion, under clang's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastKind {
    LvalueToRvalue,
    ArrayToPointer,
    FunctionToPointer,
    /// The representation stays: between compatible types, and between pointers.
    NoOp,
    /// Between vectors, or a vector and an integer, of one size.
    BitCast,
    ToVoid,
    /// The operand is a null pointer constant or has type `nullptr_t`, as may the result.
    NullToPointer,
    IntegerToPointer,
    PointerToInteger,
    PointerToBoolean,
    Integral,
    IntegerToBoolean,
    IntegerToFloat,
    FloatToInteger,
    FloatToBoolean,
    Floating,
    /// The operand has the type of the parts.
    RealToComplex,
    /// The result has the type of the parts.
    ComplexToReal,
    ComplexToBoolean,
    /// Converts each part.
    Complex,
    AtomicToNonAtomic,
    NonAtomicToAtomic,
    /// The operand has the element type.
    VectorSplat,
    /// GNU cast to a union, or an argument for a transparent one: the operand has the type of a member.
    ToUnion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Negate,
    /// `~`, which conjugates a complex number.
    Complement,
    Not,
    AddressOf,
    Dereference,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    /// GNU `__real__`. It is an lvalue if its complex operand is. The operand may also be real.
    Real,
    Imaginary,
}

/// `target op= value`: the target is read, converted to `operand_ty`, combined with `value` to give a
/// `result_ty`, converted back and stored.
#[derive(Clone, Copy, Debug)]
pub struct CompoundAssign<'a> {
    pub operator: BinaryOperator,
    pub target: &'a Expr<'a>,
    pub value: &'a Expr<'a>,
    pub operand_ty: Type,
    pub result_ty: Type,
    pub at: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Conditional<'a> {
    /// For GNU `a ?: b`, the `a`. It is evaluated first; `condition` and `then` are built on `ExprKind::Shared`.
    pub shared: Option<&'a Expr<'a>>,
    pub condition: &'a Expr<'a>,
    pub then: &'a Expr<'a>,
    pub otherwise: &'a Expr<'a>,
    /// The offset of the `?`.
    pub at: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// A pointer to a function.
    pub callee: &'a Expr<'a>,
    /// Converted to the parameters' types, or promoted where there is none.
    pub arguments: &'a [&'a Expr<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinCall<'a> {
    pub builtin: Builtin,
    /// In source order, converted as [`Builtin`] describes.
    pub arguments: &'a [&'a Expr<'a>],
    /// The C library function that does the same, for `memcpy` and `__builtin_memcpy` alike.
    pub library: Option<GlobalId>,
}

#[derive(Clone, Copy, Debug)]
pub struct WithSizes<'a> {
    /// Evaluated first.
    pub sizes: &'a [VlaSize<'a>],
    pub operand: &'a Expr<'a>,
}

/// Run-time work that a variably modified type needs where it is written (C11 6.8p3).
#[derive(Clone, Copy, Debug)]
pub struct VlaSize<'a> {
    /// The length that `value`, an integer, gives. `None` for an operand of `typeof`, whose value is dropped.
    pub id: Option<VlaId>,
    pub value: &'a Expr<'a>,
}

impl<'a> Expr<'a> {
    pub fn is(&self, flags: ExprFlags) -> bool {
        self.flags.get().intersects(flags)
    }

    pub fn is_lvalue(&self) -> bool {
        self.is(ExprFlags::LVALUE)
    }

    pub fn is_parenthesized(&self) -> bool {
        self.is(ExprFlags::PARENTHESIZED)
    }

    pub fn has_side_effects(&self) -> bool {
        self.is(ExprFlags::SIDE_EFFECTS)
    }

    /// The expression as it was written, under the conversions that were added around it.
    pub fn without_implicit_casts(&self) -> &Expr<'a> {
        let mut expr = self;
        while let ExprKind::Cast { operand, is_explicit: false, .. } = expr.kind {
            expr = operand;
        }
        expr
    }

    pub fn without_casts(&self) -> &Expr<'a> {
        let mut expr = self;
        while let ExprKind::Cast { operand, .. } = expr.kind {
            expr = operand;
        }
        expr
    }

    /// Where a message about the whole expression points: its operator or member name, or else its start.
    pub fn caret(&self) -> Span {
        match self.without_implicit_casts().kind {
            ExprKind::Binary { at, .. }
            | ExprKind::Assign { at, .. }
            | ExprKind::Member { at, .. }
            | ExprKind::CompoundAssign(&CompoundAssign { at, .. }) => Span { start: at, end: at + 1 },
            _ => self.span,
        }
    }
}

impl Call<'_> {
    /// The function that is called by name, if one is.
    pub fn function(&self) -> Option<GlobalId> {
        match self.callee.kind {
            ExprKind::Cast { kind: CastKind::FunctionToPointer, operand, .. } => match operand.kind {
                ExprKind::Global(id) => Some(id),
                _ => None,
            },
            _ => None,
        }
    }
}
