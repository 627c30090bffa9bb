//! Typed statements (C11 6.8) and the declarations among them.

use super::{Expr, Initializer, VlaSize};
use crate::sema::{GlobalId, LabelId, LocalId, StringId};
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
    /// It defines a named label, so a jump can enter it even where control cannot flow in.
    pub contains_label: bool,
    /// It has a `case` or `default` that belongs to a `switch` outside it.
    pub contains_case: bool,
}

/// Conditions are scalar rvalues of their own type: no conversion to `_Bool` is added.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Null,
    /// `[[fallthrough]];`
    Fallthrough,
    /// An lvalue has been converted, so it is read.
    Expr(&'a Expr<'a>),
    Declaration(&'a [Declared<'a>]),
    /// A block, and so a scope. The span runs from brace to brace.
    Compound(&'a [&'a Stmt<'a>]),
    If {
        condition: &'a Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    },
    While {
        condition: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    },
    Do {
        body: &'a Stmt<'a>,
        condition: &'a Expr<'a>,
    },
    For(&'a For<'a>),
    Switch(&'a Switch<'a>),
    /// A run of labels, kept flat because generated code has thousands in a row.
    Labeled {
        labels: &'a [StmtLabel],
        body: &'a Stmt<'a>,
    },
    Goto(LabelId),
    /// GNU `goto *pointer`.
    IndirectGoto(&'a Expr<'a>),
    Break,
    Continue,
    /// The value has the function's result type, which may be `void`.
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
}

/// One step of a declaration in a block.
#[derive(Clone, Copy, Debug)]
pub enum Declared<'a> {
    /// The lengths in the type of the declarator that follows.
    Sizes(&'a [VlaSize<'a>]),
    Local {
        id: LocalId,
        initializer: Option<&'a Initializer<'a>>,
    },
    /// Its value is in the unit; `initializer` is the form it was written in.
    Static {
        id: GlobalId,
        initializer: Option<&'a Initializer<'a>>,
    },
    /// A function, an `extern` object or a typedef name, for which nothing runs.
    Name,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    /// A declaration or an expression statement.
    pub init: Option<&'a Stmt<'a>>,
    pub condition: Option<&'a Expr<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Switch<'a> {
    /// A promoted integer.
    pub condition: &'a Expr<'a>,
    pub body: &'a Stmt<'a>,
    /// In source order.
    pub cases: &'a [Case],
    pub default: Option<Span>,
}

/// The values from `low` to `high`, in the condition's type. They differ only for GNU `case a ... b`, and a range
/// whose `high` is below its `low` is empty.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub low: i128,
    pub high: i128,
    /// The value as written.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct StmtLabel {
    pub kind: LabelKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    Named(LabelId),
    /// An index into the `cases` of the innermost `switch`.
    Case(u32),
    Default,
}

/// GNU inline assembly. Constraints, clobbers and operand references have been checked.
#[derive(Clone, Copy, Debug)]
pub struct Asm<'a> {
    pub template: &'a [AsmPiece<'a>],
    pub is_volatile: bool,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [StringId],
    /// The targets of `asm goto`.
    pub labels: &'a [LabelId],
}

#[derive(Clone, Copy, Debug)]
pub enum AsmPiece<'a> {
    /// Literal text, with `%%`, `%{`, `%|` and `%}` already replaced by their second character.
    Text(&'a [u8]),
    /// `%0`, `%k1` or `%[name]`. Outputs are numbered first, then inputs, then one hidden input for each `+`
    /// output, then labels.
    Operand { index: u32, modifier: Option<u8> },
    /// `%=`: a number that is unique to this statement.
    Unique,
    /// The `{`, `|` or `}` of x86's `{att|intel}`.
    Dialect(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    /// From `[name]`, or `Symbol::EMPTY`.
    pub name: Symbol,
    /// As written.
    pub constraint: &'a [u8],
    pub allows_register: bool,
    pub allows_memory: bool,
    /// The output that this input shares its place with, from `"0"` or `"[name]"`.
    pub tied_to: Option<u32>,
    /// An lvalue for an output and for an input that can only be in memory; otherwise an rvalue.
    pub value: &'a Expr<'a>,
}
