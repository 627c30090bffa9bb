//! Moves and extensions between registers, memory and constants.

use super::prelude::*;
use crate::ir::{sign_extend, zero_extend};

impl Selector<'_, '_> {
    /// Needs no other register, unless it moves an address into an SSE one.
    #[inline(always)]
    pub(super) fn load(&mut self, reg: Reg, source: Source, size: Size) {
        match source {
            Source::Register(from) if from == reg => {}
            Source::Memory(address) if !reg.is_xmm() => self.load_memory(reg, address, size),
            _ if reg.is_xmm() => self.load_sse(reg, source, size),
            _ => self.load_general(reg, source, size),
        }
    }

    fn load_memory(&mut self, reg: Reg, address: Address, size: Size) {
        match size {
            Byte => self.asm.binary(MOVZB, Long, reg, address),
            Word => self.asm.binary(MOVZW, Long, reg, address),
            _ => self.asm.binary(MOV, size.min(Quad), reg, address),
        }
    }

    fn load_general(&mut self, reg: Reg, source: Source, size: Size) {
        let size = size.widened();
        match source {
            Source::Register(from) if from.is_xmm() => self.asm.binary(MOV_FROM_XMM.at(size), size, from, reg),
            Source::Register(from) => self.asm.binary(MOV_STORE, size, from, reg),
            Source::Memory(address) => self.asm.binary(MOV, size, reg, address),
            Source::Address(Address { base: Some(base), index: None, displacement: 0, symbol: None, .. }) => {
                self.load(reg, base.into(), Quad);
            }
            Source::Address(address) => self.asm.binary(LEA, Quad, reg, address),
            Source::Immediate(0) if !self.flags_are_live => self.asm.binary(&XOR.to_rm, Long, reg, reg),
            Source::Immediate(value) if size == Long => self.asm.move_unsigned(reg, (value as u32).into()),
            Source::Immediate(value) => match i32::try_from(value) {
                Ok(negative @ ..0) => self.asm.immediate(MOV_STORE_IMMEDIATE, Quad, reg, negative),
                _ => self.asm.move_unsigned(reg, value as u64),
            },
            Source::Displaced(slot, offset) => {
                self.asm.binary(MOV, Quad, reg, slot);
                if offset != 0 {
                    self.add_constant(reg, offset);
                }
            }
        }
    }

    /// Needs no other register.
    pub(super) fn add_constant(&mut self, reg: Reg, number: i64) {
        let number = self.short_or_literal(number);
        self.apply(ADD, Quad, reg.into(), number);
    }

    /// A 64-bit operand that needs no register.
    pub(super) fn short_or_literal(&mut self, number: i64) -> Source {
        match i32::try_from(number) {
            Ok(_) => Source::Immediate(number),
            Err(_) => self.asm.literal(&number.to_le_bytes()).into(),
        }
    }

    fn load_sse(&mut self, reg: Reg, source: Source, size: Size) {
        match source {
            Source::Register(from) if from.is_xmm() => self.asm.binary(MOVAPS, Long, reg, from),
            Source::Memory(address) if size == Octa => self.asm.binary(MOVUPS, Long, reg, address),
            Source::Immediate(0) => self.asm.binary(XORPS, Long, reg, reg),
            Source::Memory(_) | Source::Immediate(_) if size >= Long => {
                let memory = self.in_operand(source, size, reg);
                self.asm.binary(MOVS.at(size), Long, reg, memory);
            }
            _ => {
                let from = self.in_register(source, size, Rax);
                self.asm.binary(MOV_TO_XMM.at(size.widened()), size.widened(), reg, from);
            }
        }
    }

    /// May go through `%rax` or `%xmm14`.
    #[inline]
    pub(super) fn store(&mut self, address: Address, source: Source, size: Size) {
        match source {
            Source::Register(reg) if !reg.is_xmm() => self.asm.binary(MOV_STORE, size, reg, address),
            _ => self.store_other(address, source, size),
        }
    }

    fn store_other(&mut self, address: Address, source: Source, size: Size) {
        match (source, source.immediate(size)) {
            (Source::Register(reg), _) if size == Octa => self.asm.binary(MOVUPS_STORE, Long, reg, address),
            (Source::Register(reg), _) if size >= Long => self.asm.binary(MOVS_STORE.at(size), Long, reg, address),
            (_, Some(immediate)) if size != Octa => self.asm.immediate(MOV_STORE_IMMEDIATE, size, address, immediate),
            _ => {
                let scratch = if size == Octa { Xmm14 } else { Rax };
                self.load(scratch, source, size);
                self.store(address, scratch.into(), size);
            }
        }
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, to: Operand, source: Source, size: Size) {
        match to {
            Operand::Register(reg) => self.load(reg, source, size),
            Operand::Memory(address) => self.copy_to_memory(address, source, size),
        }
    }

    fn copy_to_memory(&mut self, address: Address, source: Source, size: Size) {
        if !source.is_in(address.into()) {
            self.store(address, source, size);
        }
    }

    /// Copies a value of any type.
    pub(super) fn copy_value(&mut self, ty: Ty, to: Operand, source: Source) {
        match Class::of(ty) {
            Class::Memory => self.copy_members(ty, to.address(), source.address()),
            _ => self.copy(to, source, size_of_scalar(ty)),
        }
    }

    /// A register of the same kind as `scratch` that holds the value, and must not be changed.
    #[inline]
    pub(super) fn in_register(&mut self, source: Source, size: Size, scratch: Reg) -> Reg {
        match source {
            Source::Register(reg) if reg.is_xmm() == scratch.is_xmm() => reg,
            _ => {
                self.load(scratch, source, size);
                scratch
            }
        }
    }

    /// Like [`Self::in_register`], but memory will do.
    #[inline]
    pub(super) fn in_operand(&mut self, source: Source, size: Size, scratch: Reg) -> Operand {
        match source {
            Source::Memory(address) => address.into(),
            Source::Immediate(bits) if scratch.is_xmm() => {
                self.asm.literal(&bits.to_le_bytes()[..size.bytes() as usize]).into()
            }
            _ => self.in_register(source, size, scratch).into(),
        }
    }

    /// A register that holds the low `bits` of `source`, extended to `size`. It must not be changed.
    #[inline]
    pub(super) fn extended(&mut self, source: Source, bits: u32, signed: bool, size: Size, scratch: Reg) -> Reg {
        if bits >= size.bits() {
            return self.in_register(source, size, scratch);
        }
        self.extend(scratch, source, bits, signed, size);
        scratch
    }

    /// Loads the low `bits` of `source`, extended to 32 or 64 bits. Needs no other register.
    pub(super) fn extend(&mut self, reg: Reg, source: Source, bits: u32, signed: bool, size: Size) {
        if let Source::Immediate(value) = source {
            let value =
                if signed { sign_extend(value.into(), bits) as i64 } else { zero_extend(value.into(), bits) as i64 };
            return self.load(reg, Source::Immediate(value), size);
        }
        if bits >= size.bits() {
            return self.load(reg, source, size);
        }
        let Some((opcode, size)) = extension(bits, signed, size) else {
            return self.extend_odd_width(reg, source, bits, signed);
        };
        let operand = self.in_operand(source, Size::holding(bits), reg);
        self.asm.binary(opcode, size, reg, operand);
    }

    fn extend_odd_width(&mut self, reg: Reg, source: Source, bits: u32, signed: bool) {
        self.load(reg, source, Size::holding(bits));
        if !signed && bits < 32 {
            return self.asm.immediate(&AND.immediate, Long, reg, (u32::MAX >> (32 - bits)) as i32);
        }
        self.shift_register(SHL, Quad, reg, 64 - bits);
        self.shift_register(if signed { SAR } else { SHR }, Quad, reg, 64 - bits);
    }
}

/// The instruction, if there is one, that extends `bits` to `size`, and the size at which to use it.
#[inline]
pub fn extension(bits: u32, signed: bool, size: Size) -> Option<(&'static Opcode, Size)> {
    // Writing 32 bits clears the rest.
    match (bits, signed) {
        (8, true) => Some((MOVSB, size)),
        (16, true) => Some((MOVSW, size)),
        (32, true) => Some((MOVSL, size)),
        (8, false) => Some((MOVZB, Long)),
        (16, false) => Some((MOVZW, Long)),
        (32, false) => Some((MOV, Long)),
        _ => None,
    }
}

/// The register in which to compute what goes to `to`.
#[inline]
pub fn work_register(to: Operand, scratch: Reg) -> Reg {
    match to {
        Operand::Register(reg) => reg,
        Operand::Memory(_) => scratch,
    }
}

/// Like [`work_register`], for an instruction that overwrites `left` and reads `right`.
#[inline]
pub fn work_register_for(to: Operand, left: Source, right: Source, scratch: Reg) -> Reg {
    if left.is_in(to) { work_register(to, scratch) } else { work_register_sparing(to, right, scratch) }
}

/// Like [`work_register`], when `later` is read after the register is first written.
#[inline]
pub fn work_register_sparing(to: Operand, later: Source, scratch: Reg) -> Reg {
    match to {
        Operand::Register(reg) if !later.reads(reg) => reg,
        _ => scratch,
    }
}
