//! Expressions (C11 6.5).

use std::cmp::Ordering;

use super::{Block, Designator, InitializerList, Name, StringLiteral, TypeName};
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

const _: () = assert!(size_of::<Expr>() == 32);

/// An `operator_at` is the offset of the operator's token, where a diagnostic puts its caret.
#[derive(Clone, Copy, Debug)]
// A tag of its own is quicker to test than one packed into an operator.
#[repr(u8)]
pub enum ExprKind<'a> {
    Error,
    /// Also `__func__`, `__FUNCTION__` and `__PRETTY_FUNCTION__`.
    Identifier(Symbol),
    /// A preprocessing number, which may yet prove malformed.
    Number(Symbol),
    /// Spelled with its prefix and quotes.
    Character(Symbol),
    String(StringLiteral<'a>),
    /// C23 `true` or `false`.
    Bool(bool),
    Nullptr,
    Parenthesized(&'a Expr<'a>),
    Generic(&'a Generic<'a>),
    Subscript {
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
    },
    Call(&'a Call<'a>),
    Member(MemberAccess<'a>),
    CompoundLiteral {
        ty: &'a TypeName<'a>,
        initializer: &'a InitializerList<'a>,
    },
    Unary {
        operator: UnaryOperator,
        operator_at: u32,
        operand: &'a Expr<'a>,
    },
    Sizeof(ExprOrType<'a>),
    /// `_Alignof`, or GNU `__alignof__`, which may take an expression.
    Alignof(ExprOrType<'a>),
    Cast {
        ty: &'a TypeName<'a>,
        operand: &'a Expr<'a>,
    },
    Binary(Binary<'a>),
    Conditional(&'a Conditional<'a>),
    Assign(Assignment<'a>),
    /// GNU `({ ... })`.
    Statements(&'a Block<'a>),
    /// GNU `&&label`.
    LabelAddress(Name),
    /// `__builtin_va_arg(list, type)`.
    VaArg {
        list: &'a Expr<'a>,
        ty: &'a TypeName<'a>,
    },
    Offsetof(&'a Offsetof<'a>),
    /// `__builtin_types_compatible_p(type, type)`.
    TypesCompatible(&'a TypeName<'a>, &'a TypeName<'a>),
    /// `__builtin_convertvector(vector, type)`.
    ConvertVector {
        vector: &'a Expr<'a>,
        ty: &'a TypeName<'a>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum ExprOrType<'a> {
    Expr(&'a Expr<'a>),
    Type(&'a TypeName<'a>),
}

/// `base.name` or `base->name`. Like the next two it has no padding, which leaves room for the tag of `ExprKind`.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub struct MemberAccess<'a> {
    pub base: &'a Expr<'a>,
    pub is_arrow: bool,
    pub operator_at: u32,
    pub name: Symbol,
    /// The name runs from here to the end of the expression.
    pub name_at: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub struct Binary<'a> {
    pub operator: BinaryOperator,
    pub operator_at: u32,
    pub left: &'a Expr<'a>,
    pub right: &'a Expr<'a>,
}

/// `=`, or with an operator a compound assignment such as `+=`.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub struct Assignment<'a> {
    pub operator: Option<BinaryOperator>,
    pub operator_at: u32,
    pub target: &'a Expr<'a>,
    pub value: &'a Expr<'a>,
}

/// A call, also of any builtin whose arguments are all expressions, such as `__builtin_choose_expr`.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub callee: &'a Expr<'a>,
    pub arguments: &'a [&'a Expr<'a>],
    pub closing_parenthesis: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Conditional<'a> {
    pub condition: &'a Expr<'a>,
    pub question_mark: Span,
    /// Absent in GNU `a ?: b`.
    pub then: Option<&'a Expr<'a>>,
    pub otherwise: &'a Expr<'a>,
}

/// C11 6.5.1.1.
#[derive(Clone, Copy, Debug)]
pub struct Generic<'a> {
    pub controlling: ExprOrType<'a>,
    pub associations: &'a [Association<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Association<'a> {
    /// Absent for `default`, of which there is at most one.
    pub ty: Option<&'a TypeName<'a>>,
    pub value: &'a Expr<'a>,
}

/// `__builtin_offsetof(type, a.b[1])`.
#[derive(Clone, Copy, Debug)]
pub struct Offsetof<'a> {
    pub ty: &'a TypeName<'a>,
    /// Starts with a member, and holds no range.
    pub path: &'a [Designator<'a>],
}

/// Defines an enum of operators with the spelling of each.
macro_rules! operators {
    ($name:ident { $($variant:ident $spelling:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling,)* }
            }
        }
    };
}

operators!(UnaryOperator {
    PostIncrement "++", PostDecrement "--", PreIncrement "++", PreDecrement "--",
    AddressOf "&", Dereference "*", Plus "+", Minus "-", BitNot "~", LogicalNot "!",
    Real "__real__", Imaginary "__imag__", Extension "__extension__",
});

operators!(BinaryOperator {
    Multiply "*", Divide "/", Remainder "%", Add "+", Subtract "-", ShiftLeft "<<", ShiftRight ">>",
    Less "<", Greater ">", LessEqual "<=", GreaterEqual ">=", Equal "==", NotEqual "!=",
    BitAnd "&", BitXor "^", BitOr "|", LogicalAnd "&&", LogicalOr "||", Comma ",",
});

impl BinaryOperator {
    /// Whether this is a relational or equality operator.
    pub fn is_comparison(self) -> bool {
        use BinaryOperator::*;
        matches!(self, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
    }

    /// Whether a comparison is true of operands in this order, or unordered.
    pub fn holds_for(self, order: Option<Ordering>) -> bool {
        use BinaryOperator::*;
        match order {
            Some(Ordering::Less) => matches!(self, Less | LessEqual | NotEqual),
            Some(Ordering::Equal) => matches!(self, Equal | LessEqual | GreaterEqual),
            Some(Ordering::Greater) => matches!(self, Greater | GreaterEqual | NotEqual),
            None => self == NotEqual,
        }
    }
}
