//! `va_arg` (C11 7.16.1.1). LLVM's instruction of that name cannot take a structure apart, so the search through
//! the saved registers and the stack is spelled out.

mod aarch64;
mod x86_64;

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// Steps past the next argument, of type `ty`, and gives its place.
    pub fn va_arg(&mut self, list: &Expr, ty: Type) -> Place {
        let list = self.va_list(list);
        let address = match self.cx.target() {
            Target::X86_64 => self.x86_64_va_arg(list, ty),
            Target::Aarch64 => self.aarch64_va_arg(list, ty),
        };
        Place::declared(address.retyped(self.cx.memory_type(ty)), ty)
    }

    /// The structure that a `va_list` is, or on x86-64 is an array of.
    pub fn va_list(&mut self, list: &Expr) -> Address {
        if self.unit.types.is_pointer(list.ty) { self.pointee(list).address } else { self.place(list).address }
    }

    /// Rounds a pointer up to a multiple of `align`.
    fn align_up(&mut self, pointer: Value, align: Align) -> Value {
        let (slack, mask) = (self.int(Ty::I32, align.bytes() - 1), self.int(Ty::I64, -i128::from(align.bytes())));
        let beyond = self.step(Ty::I8, pointer, slack, Name::NONE);
        self.intrinsic(Intrinsic::PtrMask, Ty::PTR, &[beyond, mask], Name::derived(pointer, Hint::DotAligned))
    }

    /// Joins the ways in which an argument was found.
    fn join_addresses(&mut self, ways: [(BlockId, Address); 2], name: Hint) -> Address {
        let pointer = self.phi(&ways.map(|(block, address)| (block, address.pointer)), name);
        Address { pointer, ty: ways[0].1.ty, align: ways[0].1.align.min(ways[1].1.align) }
    }
}
