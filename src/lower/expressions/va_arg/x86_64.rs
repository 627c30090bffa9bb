//! `va_arg` on x86-64 (psABI 3.5.7). The list is `{ gp_offset, fp_offset, overflow_arg_area, reg_save_area }`.
//! The save area holds six integer registers of 8 bytes, then eight vector registers of 16.

use crate::lower::abi::Pass;
use crate::lower::abi::x86_64::{Registers, register_argument};
use crate::lower::prelude::*;

/// One kind of register: where its offset is kept in the list, its size, and where its part of the save area ends.
struct Bank {
    element: u32,
    size: u32,
    end: u32,
    /// For the offset's address, the offset, and whether it leaves room.
    names: [Hint; 3],
}

const INTEGER: Bank = Bank { element: 0, size: 8, end: 48, names: [Hint::GpOffsetP, Hint::GpOffset, Hint::FitsInGp] };
const SSE: Bank = Bank { element: 1, size: 16, end: 176, names: [Hint::FpOffsetP, Hint::FpOffset, Hint::FitsInFp] };

/// How far a list has got in one bank.
#[derive(Clone, Copy)]
struct Cursor {
    address: Address,
    offset: Value,
    /// How many bytes the argument takes there.
    step: u32,
}

impl FunctionLowerer<'_> {
    pub(super) fn x86_64_va_arg(&mut self, list: Address, ty: Type) -> Address {
        let (pair, skipped, needed) = match register_argument(&mut self.cx, ty) {
            Some((Pass::Direct { ty, offset, .. }, needed)) => (ty, offset, needed),
            Some(_) => return self.temporary(ty, Hint::Tmp),
            None => return self.next_in_memory(list, ty),
        };
        let mut fits = None;
        let cursors = [(INTEGER, needed.integer), (SSE, needed.sse)].map(|(bank, count)| {
            let step = bank.size * u32::from(count);
            let address = (count > 0).then(|| self.element(list, bank.element, bank.names[0]))?;
            let offset = self.load(address, false, bank.names[1]);
            let has_room = self.icmp_with(IntPredicate::Ule, offset, bank.end - step, bank.names[2]);
            fits = Some(fits.map_or(has_room, |other| self.binary(BinaryOp::And, other, has_room, Hint::None)));
            Some(Cursor { address, offset, step })
        });
        let [in_registers, in_memory, end] =
            [Hint::VaargInReg, Hint::VaargInMem, Hint::VaargEnd].map(|name| self.ir.block(name));
        self.ir.branch(fits.expect("the argument needs a register"), in_registers, in_memory);

        self.ir.start(in_registers);
        let area = self.element(list, 3, Name::NONE);
        let area = self.load(area, false, Hint::RegSaveArea);
        let saved = match needed {
            Registers { integer: 1, sse: 1 } | Registers { sse: 2, .. } => self.gather_pair(area, cursors, pair, ty),
            _ => self.saved_in_one_bank(area, cursors, skipped, ty),
        };
        for Cursor { address, offset, step } in cursors.into_iter().flatten() {
            let next = self.binary_with(BinaryOp::Add, offset, step, Hint::None);
            self.store(next, address, false);
        }
        self.ir.jump(end);

        self.ir.start(in_memory);
        let on_stack = self.next_in_memory(list, ty);
        self.ir.start(end);
        self.join_addresses([(in_registers, saved), (in_memory, on_stack)], Hint::VaargAddr)
    }

    /// Copies two eightbytes that are not next to each other in the save area.
    fn gather_pair(&mut self, area: Value, cursors: [Option<Cursor>; 2], pair: Ty, ty: Type) -> Address {
        let lowered = self.cx.lower(ty);
        // The pair can be larger than the object: `struct { int i[2]; float f; }` is 12 bytes.
        let fits = (0..2).all(|index| {
            let (part, offset) = self.cx.ir_types().member(pair, index);
            offset + self.cx.ir_types().store_size(part) <= self.cx.size_of(ty)
        });
        let copy = self.slot(if fits { lowered.memory } else { pair }, lowered.align, Hint::Tmp);
        let parts = self.cx.spread(pair).expect("two eightbytes travel as a pair");
        let starts = cursors.map(|cursor| cursor.map(|cursor| self.step_bytes(area, cursor.offset, Hint::None)));
        let sources = match starts {
            [Some(integer), Some(sse)] => {
                let is_sse_first = self.lane_type(parts[0]).is_float();
                let pointers = if is_sse_first { [sse, integer] } else { [integer, sse] };
                [0, 1].map(|index| (pointers[index], self.cx.ir_types().align(parts[index])))
            }
            [first, second] => {
                let (low, step) =
                    (first.or(second).expect("the argument needs a register"), self.int(Ty::I64, SSE.size));
                [low, self.step(Ty::I8, low, step, Name::NONE)].map(|pointer| (pointer, Align::from_bytes(16)))
            }
        };
        for (index, (pointer, align)) in sources.into_iter().enumerate() {
            let value = self.load(Address { pointer, ty: parts[index], align }, false, Name::NONE);
            let element = self.element(copy.retyped(pair), index as u32, Name::NONE);
            self.store(value, element, false);
        }
        copy
    }

    /// An argument whose registers are consecutive. It is used in place unless it is misaligned there, or its first
    /// `skipped` bytes are padding that did not travel.
    fn saved_in_one_bank(&mut self, area: Value, cursors: [Option<Cursor>; 2], skipped: u8, ty: Type) -> Address {
        let (lowered, size) = (self.cx.lower(ty), self.cx.size_of(ty));
        let cursor = cursors[0].or(cursors[1]).expect("the argument needs a register");
        let align = Align::from_bytes(if cursors[0].is_some() { INTEGER.size } else { SSE.size }.into());
        let saved = Address { pointer: self.step_bytes(area, cursor.offset, Hint::None), ty: lowered.memory, align };
        if lowered.align <= align && skipped == 0 {
            return saved;
        }
        let copy = self.temporary(ty, Hint::Tmp);
        let target = self.skip_bytes(copy, skipped, Ty::I8);
        self.copy_bytes(target, saved, (size - u64::from(skipped)).min(cursor.step.into()), false);
        copy
    }

    fn next_in_memory(&mut self, list: Address, ty: Type) -> Address {
        let (lowered, area) = (self.cx.lower(ty), self.element(list, 2, Hint::OverflowArgAreaP));
        let align = self.cx.lower(self.unit.types.plain(ty)).align;
        let mut pointer = self.load(area, false, Hint::OverflowArgArea);
        if align.bytes() > 8 {
            pointer = self.align_up(pointer, align);
        }
        let size = self.int(Ty::I32, self.cx.size_of(ty).next_multiple_of(8));
        let next = self.step_bytes(pointer, size, Hint::OverflowArgAreaNext);
        self.store(next, area, false);
        Address { pointer, ty: lowered.memory, align }
    }
}
