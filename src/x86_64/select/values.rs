//! From IR values to where their bits are.

use super::prelude::*;
use crate::ir::{Constant, GlobalId, ValueKind, sign_extend};
use crate::x86_64::data::{self, Anchor, Sum};
use crate::x86_64::dwarf;
use crate::x86_64::machine::Symbol;
use crate::x86_64::plan::{Location, slot_size};

/// The small code model keeps symbols this far from the limits of a 32-bit displacement (psABI 3.5.1).
pub const NEAR: u64 = 1 << 24;

/// Where a value can be read. One of the memory class is always `Memory`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Register(Reg),
    Memory(Address),
    /// An integer, or the bits of a float.
    Immediate(i64),
    /// The address itself.
    Address(Address),
    /// The pointer that is stored in a slot or in the global offset table, plus a number.
    Displaced(Address, i64),
}

impl From<Reg> for Source {
    fn from(reg: Reg) -> Source {
        Source::Register(reg)
    }
}

impl From<Address> for Source {
    fn from(address: Address) -> Source {
        Source::Memory(address)
    }
}

impl From<Operand> for Source {
    #[inline]
    fn from(operand: Operand) -> Source {
        match operand {
            Operand::Register(reg) => Source::Register(reg),
            Operand::Memory(address) => Source::Memory(address),
        }
    }
}

impl Source {
    /// Whether the value is already there.
    #[inline]
    pub fn is_in(&self, place: Operand) -> bool {
        match (self, place) {
            (&Source::Register(own), Operand::Register(reg)) => own == reg,
            (&Source::Memory(own), Operand::Memory(address)) => own == address,
            _ => false,
        }
    }

    #[inline]
    pub fn reads(self, reg: Reg) -> bool {
        match self {
            Source::Register(own) => own == reg,
            Source::Memory(address) | Source::Address(address) | Source::Displaced(address, _) => address.mentions(reg),
            Source::Immediate(_) => false,
        }
    }

    /// The field with which an instruction of this size can hold it.
    #[inline]
    pub fn immediate(self, size: Size) -> Option<i32> {
        match (self, size) {
            (Source::Immediate(value), Quad | Octa) => i32::try_from(value).ok(),
            (Source::Immediate(value), _) => Some(sign_extend(value.into(), size.bits()) as i32),
            _ => None,
        }
    }

    /// Where a value of the memory class is.
    pub fn address(self) -> Address {
        let Source::Memory(address) = self else { unreachable!("a value of the memory class is in memory") };
        address
    }

    /// The bytes from `offset` on. Only a value of the memory class has more than one part.
    #[inline]
    pub fn part(self, offset: i32) -> Source {
        if offset == 0 { self } else { self.address().plus(offset).into() }
    }

    fn plus(self, offset: i32) -> Source {
        match self {
            Source::Register(reg) if offset == 0 => reg.into(),
            Source::Register(reg) => Source::Address(Address::at(reg, offset)),
            Source::Address(address) => Source::Address(address.plus(offset)),
            Source::Immediate(value) => Source::Immediate(value.wrapping_add(offset.into())),
            Source::Memory(address) => Source::Displaced(address, offset.into()),
            Source::Displaced(address, start) => Source::Displaced(address, start.wrapping_add(offset.into())),
        }
    }
}

impl Selector<'_, '_> {
    #[inline]
    pub(super) fn slot(&self, offset: i32) -> Address {
        self.layout.slots.plus(offset).into()
    }

    /// Sixteen bytes or more of the frame, until the end of this instruction.
    pub(super) fn temporary(&mut self, size: u32) -> Address {
        let (start, room) = self.plan.frame.scratch;
        let offset = self.scratch_used;
        self.scratch_used += size.next_multiple_of(16);
        assert!(self.scratch_used <= room, "the plan reserves the temporaries of every instruction");
        self.slot(start + offset as i32)
    }

    /// The register or slot of a value while `block` runs, if it has one.
    #[inline(always)]
    pub(super) fn home_in(&self, index: usize, block: BlockId) -> Option<Operand> {
        match self.plan.location_in(index, block) {
            Location::Register(reg) => Some(reg.into()),
            Location::Slot(offset) => Some(self.slot(offset).into()),
            _ => None,
        }
    }

    /// Where the result of the current instruction goes.
    #[inline(always)]
    pub(super) fn destination(&self) -> Operand {
        self.home_in(self.inst.index(), self.block).expect("an instruction that is emitted has a place for its result")
    }

    /// The instruction that defines `value`, if its user is to compute it.
    #[inline]
    pub(super) fn folded(&self, value: Value) -> Option<InstId> {
        value.as_inst().filter(|inst| self.locations[inst.index()] == Location::Folded)
    }

    /// Emits no code.
    #[inline(always)]
    pub(super) fn source(&mut self, value: Value) -> Source {
        let Some(index) = self.function.index(value) else { return self.constant(value) };
        match self.locations[index] {
            Location::Register(reg) => reg.into(),
            Location::Frame(offset) => Source::Address(self.slot(offset)),
            _ => self.other_source(index),
        }
    }

    #[inline(never)]
    fn other_source(&mut self, index: usize) -> Source {
        match self.plan.location_in(index, self.block) {
            Location::Register(reg) => reg.into(),
            Location::Slot(offset) => self.slot(offset).into(),
            Location::Incoming(offset) => Source::Address(self.layout.incoming.plus(offset)),
            Location::Alias(original) => self.source(original),
            _ => {
                let (base, offset) = self.function.displaced_pointer(InstId::new(index)).expect("only a sum is folded");
                self.source(base).plus(offset)
            }
        }
    }

    /// Like [`Self::source`], but it may be a folded load. Its [address](Self::address) is computed now.
    #[inline]
    pub(super) fn operand(&mut self, value: Value) -> Source {
        match self.folded(value).map(|inst| &self.body[inst].op) {
            Some(&Op::Load { address, .. }) => self.address(address).into(),
            _ => self.source(value),
        }
    }

    #[inline(never)]
    fn constant(&mut self, value: Value) -> Source {
        match value.kind() {
            ValueKind::SmallInt(ty, number) if ty != Ty::I128 => Source::Immediate(number.into()),
            ValueKind::Global(global) => self.global_address(global, 0),
            ValueKind::Constant(constant) => self.pooled_constant(&self.body[constant]),
            _ => self.pooled_constant(&Constant::Int(Ty::I128, self.body.as_int(value).unwrap_or(0))),
        }
    }

    #[inline(never)]
    fn pooled_constant(&mut self, constant: &Constant) -> Source {
        if Class::of(constant.ty()) == Class::Memory {
            let mut bytes = vec![0; slot_size(self.types, constant.ty()) as usize];
            if !data::fill_plain_image(self.types, constant, &mut bytes) {
                self.refuse("an address in a constant of this type");
            }
            return self.asm.literal(&bytes).into();
        }
        match data::evaluate(constant) {
            Some(Sum { added: None, subtracted: None, number }) => Source::Immediate(number),
            Some(Sum { added: Some(Anchor::Global(global)), subtracted: None, number }) => {
                self.global_address(global, number)
            }
            Some(Sum { added: Some(Anchor::Block(function, block)), subtracted: None, number })
                if function == self.function.id && number.unsigned_abs() < NEAR =>
            {
                Source::Address(Address::of(Symbol::Block(block)).plus(number as i32))
            }
            _ => {
                self.refuse("this arithmetic on addresses in a constant");
                Source::Immediate(0)
            }
        }
    }

    #[inline]
    fn global_address(&self, global: GlobalId, offset: i64) -> Source {
        if self.function.globals[global.index()].is_near && offset.unsigned_abs() < NEAR {
            Source::Address(Address::of(Symbol::Global(global)).plus(offset as i32))
        } else {
            Source::Displaced(Address::of(Symbol::Got(global)), offset)
        }
    }

    /// Where a debugger finds the variable at `address`.
    pub(super) fn debug_slot(&self, address: Value) -> Option<dwarf::Slot> {
        let (address, holds_address) = match *self.locations.get(self.function.index(address)?)? {
            Location::Frame(offset) => (self.slot(offset), false),
            Location::Incoming(offset) => (self.layout.incoming.plus(offset), false),
            Location::Slot(offset) => (self.slot(offset), true),
            _ => return None,
        };
        Some(dwarf::Slot { register: address.base?.dwarf_number(), offset: address.displacement, holds_address })
    }
}
