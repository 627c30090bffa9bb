//! Chains of `getelementptr`, as addressing modes.

use super::prelude::*;
use super::values::NEAR;
use crate::ir::GepStep;
use crate::x86_64::plan::Location;

impl Selector<'_, '_> {
    /// The memory at `pointer`. The code for it may destroy `%rax` and the flags, and the result may use `%r11`.
    #[inline]
    pub(super) fn address(&mut self, pointer: Value) -> Address {
        let address = self.loose_address(pointer);
        if address.index == Some(Rax) { self.collapse(address) } else { address }
    }

    /// Like [`Self::address`], but the index may be `%rax`.
    #[inline(always)]
    pub(super) fn loose_address(&mut self, pointer: Value) -> Address {
        match pointer.as_inst().map(|inst| (inst, self.locations[inst.index()])) {
            Some((_, Location::Frame(offset))) => self.slot(offset),
            Some((_, Location::Register(reg))) => Address::at(reg, 0),
            Some((gep, Location::Folded)) => self.gep_address(gep),
            _ => self.unfolded_address(pointer),
        }
    }

    #[inline(never)]
    fn unfolded_address(&mut self, pointer: Value) -> Address {
        let pointer = self.source(pointer);
        self.pointed_to(pointer, R11)
    }

    /// The memory at a pointer, which is loaded into `scratch` if need be.
    #[inline]
    pub(super) fn pointed_to(&mut self, pointer: Source, scratch: Reg) -> Address {
        match pointer {
            Source::Address(address) => address,
            Source::Displaced(slot, offset) if offset.unsigned_abs() < NEAR => {
                Address::at(self.in_register(slot.into(), Quad, scratch), offset as i32)
            }
            _ => Address::at(self.in_register(pointer, Quad, scratch), 0),
        }
    }

    pub(super) fn element_address(&mut self) {
        let address = self.gep_address(self.inst);
        self.copy(self.destination(), Source::Address(address), Quad);
    }

    fn gep_address(&mut self, gep: InstId) -> Address {
        let Op::Gep { source, base, index, inside, .. } = self.body[gep].op else {
            unreachable!("only a getelementptr is folded into an address")
        };
        let address = self.loose_address(base);
        match self.body.gep_step(self.types, source, index, inside) {
            GepStep::Offset(offset) if offset.unsigned_abs() < NEAR && address.symbol.is_none() => {
                // A frame may already take most of the displacement's range.
                let is_near = address.displacement.unsigned_abs() < 1 << 30;
                if is_near { address } else { self.collapse(address) }.plus(offset as i32)
            }
            GepStep::Offset(offset) if offset.wrapping_add(address.displacement.into()).unsigned_abs() < NEAR => {
                address.plus(offset as i32)
            }
            GepStep::Offset(offset) => self.add_index(address, Source::Immediate(offset), 64, 1),
            GepStep::Scaled { index, stride } => {
                let (source, bits) = (self.source(index), bits_of(self.body.type_of(index)));
                self.add_index(address, source, bits.min(64), stride)
            }
        }
    }

    /// `address + index * stride`, for a signed index of this width.
    pub(super) fn add_index(&mut self, mut address: Address, index: Source, bits: u32, stride: u64) -> Address {
        if address.index.is_some() || address.base.is_none() {
            address = self.collapse(address);
        }
        let scratch = if address.mentions(R11) { Rax } else { R11 };
        let mut index = self.extended(index, bits, true, Quad, scratch);
        let scale = stride.trailing_zeros().min(3);
        if stride >> scale != 1 {
            self.multiply_by_constant(scratch, index.into(), (stride >> scale) as i64, Quad);
            index = scratch;
        }
        Address { index: Some(index), scale: scale as u8, ..address }
    }

    fn collapse(&mut self, address: Address) -> Address {
        self.asm.binary(LEA, Quad, R11, address);
        Address::at(R11, 0)
    }
}
