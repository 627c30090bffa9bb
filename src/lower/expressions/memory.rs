//! Reading and writing scalars: whole objects, bit-fields and the lanes of vectors. Also copying and filling bytes.

use crate::lower::prelude::*;
use crate::lower::types::{BitField, Lowered};

impl FunctionLowerer<'_> {
    #[inline(always)]
    pub fn load(&mut self, address: Address, volatile: bool, name: impl Into<Name>) -> Value {
        let access = Access { align: address.align, volatile, atomic: None };
        self.ir.emit(Op::Load { address: address.pointer, access }, address.ty, name)
    }

    #[inline(always)]
    pub fn store(&mut self, value: Value, address: Address, volatile: bool) {
        let access = Access { align: address.align, volatile, atomic: None };
        self.ir.emit(Op::Store { value, address: address.pointer, access }, Ty::VOID, Name::NONE);
    }

    /// An element of the IR struct or array at `address`.
    #[inline]
    pub fn element(&mut self, address: Address, index: u32, name: impl Into<Name>) -> Address {
        let (ty, offset) = self.cx.ir_types().member(address.ty, index.into());
        let index = self.int(Ty::I32, index);
        let pointer = self.step_inside(address.ty, address.pointer, index, name);
        Address { pointer, ty, align: address.align.at_offset(offset) }
    }

    /// The memory `offset` bytes on, seen as a `ty`. With no offset, the address as it is.
    pub fn skip_bytes(&mut self, address: Address, offset: impl Into<u64>, ty: Ty) -> Address {
        let offset = offset.into();
        if offset == 0 {
            return address;
        }
        let index = self.int(Ty::I64, offset);
        let pointer = self.step(Ty::I8, address.pointer, index, Name::NONE);
        Address { pointer, ty, align: address.align.at_offset(offset) }
    }

    /// A `_Bool` or `_BitInt` is wider in memory than as a value.
    #[inline]
    pub fn value_to_memory(&mut self, value: Value, lowered: Lowered) -> Value {
        if lowered.value == lowered.memory || !lowered.memory.is_int() {
            return value;
        }
        self.resize(value, lowered.memory, lowered.signed, Hint::Storedv)
    }

    #[inline]
    pub fn value_from_memory(&mut self, stored: Value, ty: Ty, name: impl Into<Name>) -> Value {
        self.cast(CastOp::Trunc, stored, ty, name)
    }

    #[inline]
    pub fn load_scalar(&mut self, place: Place) -> Value {
        match (place.part, self.cx.lower(place.ty)) {
            (Part::Whole, Lowered { is_plain: true, memory, .. }) => {
                self.load(place.address.retyped(memory), place.ty.is_volatile(), Name::NONE)
            }
            _ => self.load_and_convert(place),
        }
    }

    #[inline(never)]
    fn load_and_convert(&mut self, place: Place) -> Value {
        let (lowered, volatile) = (self.cx.lower(place.ty), place.ty.is_volatile());
        match place.part {
            Part::Whole if lowered.atomic => self.atomic_load(place).scalar(),
            Part::Whole => {
                let stored = self.load(place.address.retyped(lowered.memory), volatile, Name::NONE);
                self.value_from_memory(stored, lowered.value, Hint::Loadedv)
            }
            Part::Bits(bits) => self.load_bits(place, bits, lowered),
            Part::Lane(index) => {
                let vector = self.load(place.address, volatile, Name::NONE);
                self.ir.emit(Op::ExtractElement { vector, index }, lowered.value, Hint::Vecext)
            }
        }
    }

    /// Assigns to a place, and gives the value that it then has: a bit-field may not hold all of `value`.
    #[inline]
    pub fn store_scalar(&mut self, value: Value, place: Place) -> Value {
        let lowered = self.cx.lower(place.ty);
        match place.part {
            Part::Whole if lowered.is_plain => self.store(value, place.address, place.ty.is_volatile()),
            Part::Whole if lowered.atomic => self.atomic_store(Operand::Scalar(value), place),
            Part::Bits(bits) => {
                let stored = self.store_bits(value, place, bits);
                return self.stored_bits_value(stored, bits, lowered);
            }
            _ => self.initialize_scalar(value, place),
        }
        value
    }

    /// A store whose value nobody asks for, and which need not be atomic (C11 7.17.2.1p2).
    pub fn initialize_scalar(&mut self, value: Value, place: Place) {
        let volatile = place.ty.is_volatile();
        match place.part {
            Part::Whole => {
                let lowered = self.cx.lower(place.ty);
                let stored = self.value_to_memory(value, lowered);
                self.store(stored, place.address, volatile);
            }
            Part::Bits(bits) => _ = self.store_bits(value, place, bits),
            Part::Lane(index) => {
                let vector = self.load(place.address, volatile, Name::NONE);
                let vector = self.ir.emit(Op::InsertElement { vector, value, index }, place.address.ty, Hint::Vecins);
                self.store(vector, place.address, volatile);
            }
        }
    }

    #[inline(never)]
    fn load_bits(&mut self, place: Place, bits: BitField, lowered: Lowered) -> Value {
        let mut value = self.load(place.address, place.ty.is_volatile(), Hint::BfLoad);
        let (shift, above) = (u32::from(bits.shift), bits_above(bits));
        if lowered.signed {
            value = self.shift_unless_zero(BinaryOp::Shl, value, above, Hint::BfShl);
            value = self.shift_unless_zero(BinaryOp::AShr, value, shift + above, Hint::BfAshr);
        } else {
            value = self.shift_unless_zero(BinaryOp::LShr, value, shift, Hint::BfLshr);
            if above > 0 {
                let mask = self.bit_mask(bits.unit(), 0, bits.width);
                value = self.binary(BinaryOp::And, value, mask, Hint::BfClear);
            }
        }
        self.resize(value, lowered.value, lowered.signed, Hint::BfCast)
    }

    /// Gives the bits that were stored, at the low end of a value as wide as the storage unit.
    #[inline(never)]
    fn store_bits(&mut self, value: Value, place: Place, bits: BitField) -> Value {
        let (unit, volatile) = (bits.unit(), place.ty.is_volatile());
        let mut field = self.resize(value, unit, false, Name::NONE);
        let mut whole = field;
        if unit.int_bits() != Some(bits.width.into()) {
            let old = self.load(place.address, volatile, Hint::BfLoad);
            if !self.unit.types.is_bool(place.ty) {
                let mask = self.bit_mask(unit, 0, bits.width);
                field = self.binary(BinaryOp::And, field, mask, Hint::BfValue);
            }
            let placed = self.shift_unless_zero(BinaryOp::Shl, field, bits.shift.into(), Hint::BfShl);
            let mask = self.bit_mask(unit, bits.shift, bits.width);
            let others = self.not(mask, Hint::None);
            let cleared = self.binary(BinaryOp::And, old, others, Hint::BfClear);
            whole = self.binary(BinaryOp::Or, cleared, placed, Hint::BfSet);
        }
        self.store(whole, place.address, volatile);
        field
    }

    #[inline(never)]
    fn stored_bits_value(&mut self, mut stored: Value, bits: BitField, lowered: Lowered) -> Value {
        if lowered.signed {
            let spare = bits_above(bits) + u32::from(bits.shift);
            stored = self.shift_unless_zero(BinaryOp::Shl, stored, spare, Hint::BfResultShl);
            stored = self.shift_unless_zero(BinaryOp::AShr, stored, spare, Hint::BfResultAshr);
        }
        let stored = self.resize(stored, lowered.memory, lowered.signed, Hint::BfResultCast);
        self.value_from_memory(stored, lowered.value, Hint::Loadedv)
    }

    fn shift_unless_zero(&mut self, op: BinaryOp, value: Value, count: u32, name: Hint) -> Value {
        if count == 0 { value } else { self.binary_with(op, value, count, name) }
    }

    /// `width` ones from bit `shift` up. It is computed, so that it also serves a unit too wide for a constant.
    fn bit_mask(&mut self, unit: Ty, shift: u8, width: u8) -> Value {
        let (ones, spare) = (self.int(unit, -1), unit.int_bits().unwrap_or(0) - u32::from(width));
        let low = self.shift_unless_zero(BinaryOp::LShr, ones, spare, Hint::None);
        self.shift_unless_zero(BinaryOp::Shl, low, shift.into(), Hint::None)
    }

    pub fn copy_object(&mut self, to: Place, from: Place) {
        let volatile = to.ty.is_volatile() || from.ty.is_volatile();
        self.copy_bytes(to.address, from.address, self.cx.size_of(from.ty), volatile);
    }

    pub fn copy_bytes(&mut self, to: Address, from: Address, size: u64, volatile: bool) {
        let size = self.int(Ty::I64, size);
        self.transfer(Intrinsic::Memcpy, to, from, size, volatile);
    }

    /// `memcpy` or `memmove`.
    pub fn transfer(&mut self, intrinsic: Intrinsic, to: Address, from: Address, size: Value, volatile: bool) {
        let arguments = [to.pointer, from.pointer, size, Value::from(volatile)];
        self.aligned_intrinsic(intrinsic, Ty::VOID, &arguments, [Some(to.align), Some(from.align)], Name::NONE);
    }

    pub fn fill_bytes(&mut self, to: Address, byte: u8, size: Value, volatile: bool) {
        let byte = self.int(Ty::I8, byte);
        self.memset(to, byte, size, volatile);
    }

    pub fn memset(&mut self, to: Address, byte: Value, size: Value, volatile: bool) {
        let arguments = [to.pointer, byte, size, Value::from(volatile)];
        self.aligned_intrinsic(Intrinsic::Memset, Ty::VOID, &arguments, [Some(to.align), None], Name::NONE);
    }

    /// Sets every byte of an object to zero.
    pub fn clear(&mut self, place: Place) {
        if let size @ 1.. = self.cx.size_of(place.ty) {
            let size = self.int(Ty::I64, size);
            self.fill_bytes(place.address, 0, size, false);
        }
    }
}

/// How many bits of its storage unit lie above a bit-field.
fn bits_above(bits: BitField) -> u32 {
    u32::from(bits.unit_bytes) * 8 - u32::from(bits.shift) - u32::from(bits.width)
}
