//! Statements (C11 6.8) and external definitions (6.9).

use super::{Attributes, Declaration, Declarator, Expr, Name, Specifiers, StaticAssert, StringLiteral};
use crate::lexer::Pragma;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub enum ExternalDeclaration<'a> {
    Declaration(&'a Declaration<'a>),
    Function(&'a FunctionDefinition<'a>),
    StaticAssert(&'a StaticAssert<'a>),
    /// GNU `asm("text");`.
    Asm(StringLiteral<'a>),
    Pragma(&'a Pragma),
}

/// C11 6.9.1.
#[derive(Clone, Copy, Debug)]
pub struct FunctionDefinition<'a> {
    pub specifiers: &'a Specifiers<'a>,
    /// Has a name, and its first derivation is a `Prototype` or `OldStyle`.
    pub declarator: &'a Declarator<'a>,
    /// Those between the identifier list and the body of an old-style definition.
    pub parameter_declarations: &'a [&'a Declaration<'a>],
    pub body: &'a Block<'a>,
    pub span: Span,
}

/// A compound statement (C11 6.8.2).
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub items: &'a [&'a Stmt<'a>],
    pub opening_brace: Span,
    pub closing_brace: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

const _: () = assert!(size_of::<Stmt>() == 32);

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Error,
    /// `;`, or the nothing that follows a label at the end of a block.
    Null,
    Expr(&'a Expr<'a>),
    Declaration(&'a Declaration<'a>),
    StaticAssert(&'a StaticAssert<'a>),
    /// GNU `__label__ a, b;`.
    LocalLabels(&'a [Name]),
    Pragma(&'a Pragma),
    /// All the labels of a statement are in one list, so that a long run of `case`s is not a deep tree.
    Labeled(&'a Labeled<'a>),
    /// Such as `[[fallthrough]];`.
    Attributed(&'a Attributed<'a>),
    Block(&'a Block<'a>),
    If(&'a If<'a>),
    Switch {
        condition: &'a Expr<'a>,
        body: &'a Stmt<'a>,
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
    Goto(Name),
    /// GNU `goto *address;`.
    ComputedGoto(&'a Expr<'a>),
    Continue,
    Break,
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Labeled<'a> {
    /// Never empty.
    pub labels: &'a [Label<'a>],
    /// May be a declaration, as in C23.
    pub statement: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    pub kind: LabelKind<'a>,
    /// Up to and with the colon.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum LabelKind<'a> {
    Named(Name, Attributes<'a>),
    /// `last` ends a GNU range: `case 1 ... 5:`.
    Case {
        value: &'a Expr<'a>,
        last: Option<&'a Expr<'a>>,
    },
    Default,
}

#[derive(Clone, Copy, Debug)]
pub struct Attributed<'a> {
    pub attributes: Attributes<'a>,
    pub statement: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct If<'a> {
    pub condition: &'a Expr<'a>,
    pub then: &'a Stmt<'a>,
    pub otherwise: Option<&'a Stmt<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    /// `Null`, `Expr`, `Declaration`, `StaticAssert` or `Error`.
    pub init: &'a Stmt<'a>,
    pub condition: Option<&'a Expr<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: &'a Stmt<'a>,
}

/// GNU `asm volatile ("template" : outputs : inputs : clobbers : labels);`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asm<'a> {
    pub template: StringLiteral<'a>,
    /// There is no colon, so `%` in the template is plain text.
    pub is_basic: bool,
    pub is_volatile: bool,
    pub is_goto: bool,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [StringLiteral<'a>],
    pub labels: &'a [Name],
}

/// `[name] "constraint" (value)`.
#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    pub name: Option<Name>,
    pub constraint: StringLiteral<'a>,
    pub value: &'a Expr<'a>,
}
