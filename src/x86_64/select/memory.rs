//! Loads, stores, and the copying and filling of blocks of memory.

use super::integers::arithmetic_opcodes;
use super::moves::work_register;
use super::prelude::*;
use crate::ir::Types;
use crate::x86_64::plan::folding::updated_with;
use crate::x86_64::plan::{INLINE_BYTES, inline_length, value_size};

impl Selector<'_, '_> {
    pub(super) fn load_value(&mut self, ty: Ty, pointer: Value) {
        let to = self.destination();
        if !is_native(ty) {
            let address = self.address(pointer);
            return self.load_unusual(ty, to, address);
        }
        let (address, size) = (self.loose_address(pointer), size_of_scalar(ty));
        let reg = work_register(to, Rax);
        self.load(reg, address.into(), size);
        self.copy(to, reg.into(), size);
    }

    /// Reads exactly the bytes that the type has, as those after it may not exist.
    fn load_unusual(&mut self, ty: Ty, to: Operand, address: Address) {
        if Class::of(ty) == Class::Memory {
            return self.copy_members(ty, to.address(), address);
        }
        let (size, rest) = overlapping_halves(ty);
        self.load(Rax, address.into(), size);
        if rest != 0 {
            self.load(R11, address.plus(rest).into(), size);
            self.shift_register(SHL, Quad, R11, 8 * rest as u32);
            self.apply(OR, Quad, Rax.into(), R11.into());
        }
        self.copy(to, Rax.into(), size_of_scalar(ty));
    }

    pub(super) fn store_value(&mut self, value: Value, pointer: Value) {
        let (ty, address) = (self.body.type_of(value), self.address(pointer));
        if let Some(update) = self.folded(value)
            && let Op::Binary { op, .. } = self.body[update].op
            && let (Some(opcodes), Some((_, other))) =
                (arithmetic_opcodes(op), updated_with(self.body, update, pointer))
        {
            let other = self.source(other);
            return self.apply(opcodes, size_of_scalar(ty), address.into(), other);
        }
        let source = self.source(value);
        if is_native(ty) {
            self.store(address, source, size_of_scalar(ty))
        } else {
            self.store_unusual(ty, address, source)
        }
    }

    fn store_unusual(&mut self, ty: Ty, address: Address, source: Source) {
        if Class::of(ty) == Class::Memory {
            return self.copy_members(ty, address, source.address());
        }
        let (size, rest) = overlapping_halves(ty);
        self.extend(Rax, source, bits_of(ty), false, Quad);
        self.store(address, Rax.into(), size);
        if rest != 0 {
            self.shift_register(SHR, Quad, Rax, 8 * rest as u32);
            self.store(address.plus(rest), Rax.into(), size);
        }
    }

    /// Copies a value of the memory class without its padding. It is read in the pieces in which it is written,
    /// since a load that spans two recent stores has to wait for them.
    pub(super) fn copy_members(&mut self, ty: Ty, to: Address, from: Address) {
        let (count, size) = (self.types.member_count(ty), unpadded_size(self.types, ty));
        for (member, offset) in (0..count).map(|index| self.types.member(ty, index)) {
            self.copy_members(member, to.plus(offset as i32), from.plus(offset as i32));
        }
        let step = piece_size(self.types, ty);
        for offset in (0..size).step_by(step as usize).filter(|_| count == 0) {
            let from = Source::Address(from.plus(offset as i32));
            self.copy_bytes(to.plus(offset as i32), from, step.min(size - offset));
        }
    }

    /// Copies from the memory at a pointer, with no loop. `to` must not use `%rax`.
    pub(super) fn copy_bytes(&mut self, to: Address, pointer: Source, length: u32) {
        let mut from = None;
        for (offset, size) in pieces(length) {
            let start = *from.get_or_insert_with(|| self.pointed_to(pointer, Rax));
            let carrier = if size == Octa || size >= Long && start.mentions(Rax) { Xmm14 } else { Rax };
            self.load(carrier, start.plus(offset).into(), size);
            self.store(to.plus(offset), carrier.into(), size);
            from = from.filter(|from| !from.mentions(carrier));
        }
    }

    /// Copies an object of any size into the frame, with only the scratch registers.
    pub(super) fn copy_object(&mut self, to: Address, pointer: Source, length: u32) {
        if length <= INLINE_BYTES {
            return self.copy_bytes(to, pointer, length);
        }
        let (whole, again) = ((length & !15) as i32, self.asm.new_label());
        self.load(R11, pointer, Quad);
        self.copy_bytes(to.plus(whole), Source::Address(Address::at(R11, whole)), length & 15);
        self.load(Rax, Source::Immediate(whole.into()), Long);
        self.asm.bind(again);
        let piece = |address: Address| Address { index: Some(Rax), ..address.plus(-16) };
        self.store(piece(to), piece(Address::at(R11, 0)).into(), Octa);
        self.asm.immediate(&SUB.immediate, Long, Rax, 16);
        self.asm.jump_if(Condition::NotEqual, again);
    }

    /// `memcpy`, `memmove` or `memset`.
    pub(super) fn memory_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) {
        let [target, from, count] = [0, 1, 2].map(|index| self.source(arguments[index]));
        let Some(length) = inline_length(self.body, intrinsic, arguments) else {
            let middle = if intrinsic == Intrinsic::Memset { Ty::I8 } else { Ty::PTR };
            return self.call_routine(
                intrinsic.keyword(),
                &[(Ty::PTR, target), (middle, from), (Ty::I64, count)],
                None,
            );
        };
        let to = self.pointed_to(target, R11);
        match (intrinsic, from) {
            (Intrinsic::Memset, Source::Immediate(byte)) => self.fill(to, byte as u8, length),
            _ => self.copy_bytes(to, from, length),
        }
    }

    fn fill(&mut self, to: Address, byte: u8, length: u32) {
        if length >= 16 {
            let pattern = if byte == 0 { Source::Immediate(0) } else { self.asm.literal(&[byte; 16]).into() };
            self.load(Xmm14, pattern, Octa);
        }
        for (offset, size) in pieces(length) {
            let pattern = if size == Octa { Xmm14.into() } else { Source::Immediate(i64::from_le_bytes([byte; 8])) };
            self.store(to.plus(offset), pattern, size);
        }
    }
}

/// The offset and size of each of the fewest moves that cover `length` bytes.
fn pieces(length: u32) -> impl Iterator<Item = (i32, Size)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let size = (offset < length).then(|| Size::within(length - offset))?;
        offset += size.bytes();
        Some(((offset - size.bytes()) as i32, size))
    })
}

/// Two accesses of this size, the second at this offset, cover an integer of up to eight bytes.
fn overlapping_halves(ty: Ty) -> (Size, i32) {
    let bytes = bits_of(ty).div_ceil(8);
    let size = Size::within(bytes);
    (size, (bytes - size.bytes()) as i32)
}

fn unpadded_size(types: &Types, ty: Ty) -> u32 {
    if ty.is_derived() { value_size(types, ty) } else { types.store_size(ty) as u32 }
}

/// The size of the loads and stores that work on a value of the memory class.
pub fn piece_size(types: &Types, ty: Ty) -> u32 {
    if ty == Ty::FP128 || types.as_vector(ty).is_some() { 16 } else { 8 }
}
