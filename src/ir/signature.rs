//! Function types, with the attributes that carry the ABI.

use super::{Align, Ty};

id! {
    SignatureId
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Parameter,
    pub parameters: Box<[Parameter]>,
    /// For a variadic function, how many parameters precede the `...`. At a call site, more may follow them.
    pub variadic_after: Option<u32>,
}

/// A parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub ty: Ty,
    pub passing: Passing,
    /// The `align` of what a pointer points to.
    pub align: Option<Align>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passing {
    Direct,
    /// Widened to 32 bits by the side that hands it over.
    SignExt,
    ZeroExt,
    /// A pointer to an object that the call copies onto the stack.
    ByVal(Ty),
    /// A pointer to where the result goes.
    StructReturn(Ty),
    /// AArch64: placed at this alignment if it goes on the stack.
    AlignStack(Align),
    /// A pointer to a memory operand of inline assembly.
    ElementType(Ty),
}

impl Parameter {
    pub fn direct(ty: Ty) -> Parameter {
        Parameter { ty, passing: Passing::Direct, align: None }
    }
}
