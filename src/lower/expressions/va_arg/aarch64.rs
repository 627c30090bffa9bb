//! `va_arg` on AArch64 (AAPCS64 appendix on variable argument lists). The list is
//! `{ stack, gr_top, vr_top, gr_offs, vr_offs }`: each offset is negative while its save area has registers left.

use crate::lower::abi::Pass;
use crate::lower::abi::aarch64::{Homogeneous, argument, homogeneous, natural_align};
use crate::lower::prelude::*;

const VECTOR_REGISTER_BYTES: u64 = 16;

/// How an argument was passed.
#[derive(Clone, Copy)]
struct Shape {
    /// Its members, if it is in vector registers, one in each.
    members: Option<Homogeneous>,
    /// Of the argument itself or, if that is passed by reference, of the pointer.
    ty: Ty,
    size: u64,
    align: Align,
}

impl FunctionLowerer<'_> {
    pub(super) fn aarch64_va_arg(&mut self, list: Address, ty: Type) -> Address {
        let (lowered, word) = (self.cx.lower(ty), Align::from_bytes(8));
        let shape = match argument(&mut self.cx, ty) {
            Pass::Ignore => return self.temporary(ty, Hint::Tmp),
            Pass::Direct { ty: direct, .. } => {
                let is_integer = direct.is_int() || direct == Ty::PTR;
                let align = Align::from_bytes(natural_align(&mut self.cx, ty).min(16));
                let members = homogeneous(&mut self.cx, ty).filter(|_| !is_integer);
                Shape { members, ty: lowered.memory, size: self.cx.size_of(ty), align }
            }
            _ => {
                let found = self.next_argument(list, Shape { members: None, ty: Ty::PTR, size: 8, align: word });
                let pointer = self.load(found, false, Hint::VaargAddr);
                return self.place_at(pointer, ty).address;
            }
        };
        self.next_argument(list, shape)
    }

    fn next_argument(&mut self, list: Address, shape: Shape) -> Address {
        let [maybe_register, in_register, on_stack, end] =
            [Hint::VaargMaybeReg, Hint::VaargInReg, Hint::VaargOnStack, Hint::VaargEnd].map(|name| self.ir.block(name));
        let (bank, names, step) = match shape.members {
            Some(members) => (1, [Hint::VrOffsP, Hint::VrOffs], members.count * VECTOR_REGISTER_BYTES),
            None => (0, [Hint::GrOffsP, Hint::GrOffs], shape.size.next_multiple_of(8)),
        };
        let cursor = self.element(list, 3 + bank, names[0]);
        let mut offset = self.load(cursor, false, names[1]);
        let is_exhausted = self.icmp_with(IntPredicate::Sge, offset, 0, Hint::None);
        self.ir.branch(is_exhausted, on_stack, maybe_register);

        self.ir.start(maybe_register);
        // An integer aligned to 16 starts in an even register.
        if shape.members.is_none() && shape.align.bytes() > 8 {
            offset = self.binary_with(BinaryOp::Add, offset, 15, Hint::AlignRegoffs);
            offset = self.binary_with(BinaryOp::And, offset, -16, Hint::AlignedRegoffs);
        }
        let next = self.binary_with(BinaryOp::Add, offset, step, Hint::NewRegOffs);
        self.store(next, cursor, false);
        let fits = self.icmp_with(IntPredicate::Sle, next, 0, Hint::Inreg);
        self.ir.branch(fits, in_register, on_stack);

        self.ir.start(in_register);
        let top = self.element(list, 1 + bank, Hint::RegTopP);
        let top = self.load(top, false, Hint::RegTop);
        let pointer = self.step(Ty::I8, top, offset, Name::NONE);
        let mut saved = Address { pointer, ty: shape.ty, align: Align::from_bytes(8 << bank) };
        if let Some(members) = shape.members.filter(|members| members.count > 1) {
            saved = self.gather_members(saved, members, shape.align);
        }
        self.ir.jump(end);

        self.ir.start(on_stack);
        let stacked = self.next_on_stack(list, shape);
        self.ir.start(end);
        self.join_addresses([(in_register, saved), (on_stack, stacked)], Hint::VaargsAddr)
    }

    /// Copies the members of a homogeneous aggregate together from the registers that hold one each.
    fn gather_members(&mut self, saved: Address, Homogeneous { element, count }: Homogeneous, align: Align) -> Address {
        let array = self.cx.ir_types_mut().array(element, count);
        let copy = self.slot(array, align.max(self.cx.ir_types().align(element)), Hint::Tmp);
        for index in 0..count {
            let [offset, position] = [index * VECTOR_REGISTER_BYTES, index].map(|number| self.int(Ty::I64, number));
            let source =
                Address { pointer: self.step(Ty::I8, saved.pointer, offset, Name::NONE), ty: element, ..saved };
            let pointer = self.step_inside(array, copy.pointer, position, Name::NONE);
            let align = copy.align.at_offset(index * self.cx.ir_types().size(element));
            let value = self.load(source, false, Name::NONE);
            self.store(value, Address { pointer, ty: element, align }, false);
        }
        copy
    }

    fn next_on_stack(&mut self, list: Address, shape: Shape) -> Address {
        let cursor = self.element(list, 0, Hint::StackP);
        let mut pointer = self.load(cursor, false, Hint::Stack);
        if shape.align.bytes() > 8 {
            pointer = self.align_up(pointer, shape.align);
        }
        let size = self.int(Ty::I64, shape.size.next_multiple_of(8));
        let next = self.step(Ty::I8, pointer, size, Hint::NewStack);
        self.store(next, cursor, false);
        Address { pointer, ty: shape.ty, align: shape.align.max(Align::from_bytes(8)) }
    }
}
