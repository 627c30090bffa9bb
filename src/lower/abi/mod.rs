//! How arguments and results travel between functions.
//!
//! A back end places only scalars, `byval` and `sret`, so it is here that a structure becomes the one or two scalars
//! that the target's calling convention puts in registers.

pub mod aarch64;
mod plans;
pub mod routes;
pub mod x86_64;

pub use plans::{Plan, Plans};

use super::prelude::*;
use crate::ir::Passing;

/// How one argument or result travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Not at all: `void`, or a structure with no data.
    Ignore,
    /// As a value of the type, read from `offset` bytes into the object. An argument that is a struct is spread
    /// over one parameter for each element.
    Direct { ty: Ty, offset: u8, passing: Passing },
    /// As a copy on the stack, with this alignment.
    OnStack(Align),
    /// As a pointer to a copy, or for a result as a pointer to the place for it.
    Indirect(Align),
}

impl Pass {
    fn direct(ty: Ty) -> Pass {
        Pass::Direct { ty, offset: 0, passing: Passing::Direct }
    }
}

impl Context<'_> {
    /// How the result travels, then each argument.
    fn classify(&mut self, result: Type, arguments: &[Type]) -> SmallVec<[Pass; 8]> {
        let mut passes = SmallVec::new();
        if self.target() == Target::X86_64 {
            let (result, mut free) = x86_64::result(self, result);
            passes.push(result);
            passes.extend(arguments.iter().map(|&ty| x86_64::argument(self, self.as_passed(ty), &mut free)));
        } else {
            passes.push(aarch64::result(self, result));
            passes.extend(arguments.iter().map(|&ty| aarch64::argument(self, self.as_passed(ty))));
        }
        passes
    }

    /// A transparent union travels as its first member does.
    fn as_passed(&self, ty: Type) -> Type {
        let types = &self.unit.types;
        let transparent = types.record(ty).filter(|&id| types[id].is_transparent);
        transparent.and_then(|id| types.fields(id).first()).map_or(ty, |first| first.ty)
    }

    /// The two parameters that a direct argument is spread over, if it is.
    #[inline]
    pub fn spread(&self, ty: Ty) -> Option<[Ty; 2]> {
        match self.ir_types().derived(ty) {
            Some(Derived::Struct(pair)) => pair.fields[..].try_into().ok(),
            _ => None,
        }
    }

    /// Whether the conventions treat the type as a composite rather than as one number.
    fn is_composite(&mut self, ty: Type) -> bool {
        self.lower(ty).class != Class::Scalar
    }

    /// The alignment that the conventions go by, which a typedef's `aligned` attribute does not change.
    fn plain_align(&mut self, ty: Type) -> Align {
        self.lower(self.unit.types.plain(ty)).align
    }
}
