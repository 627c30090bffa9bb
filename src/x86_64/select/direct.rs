//! Short cuts for the shapes that make up most unoptimised code: integers in registers, slots and members.
//!
//! Each gives the code that the general path would, or declines before it has emitted anything. They are quick because
//! their operands fit a register of the machine that compiles, which a [`Source`] does not.

use super::integers::arithmetic_opcodes;
use super::moves::extension;
use super::prelude::*;
use crate::ir::{CastOp, ValueKind};
use crate::x86_64::machine::Based;
use crate::x86_64::plan::Location;

/// An operand that an instruction can name as it is.
#[derive(Clone, Copy)]
enum Plain {
    Register(Reg),
    Memory(Based),
    Immediate(i32),
}

#[inline(always)]
fn integer_size(ty: Ty) -> Option<Size> {
    match ty {
        Ty::PTR | Ty::I64 => Some(Quad),
        Ty::I32 => Some(Long),
        Ty::I16 => Some(Word),
        Ty::I8 => Some(Byte),
        _ => None,
    }
}

impl Selector<'_, '_> {
    #[inline(always)]
    fn based(&self, pointer: Value) -> Option<Based> {
        let inst = pointer.as_inst()?;
        match self.locations[inst.index()] {
            Location::Frame(offset) => Some(self.layout.slots.plus(offset)),
            Location::Register(base) => Some(Based { base, displacement: 0 }),
            Location::Folded => self.member(inst),
            _ => None,
        }
    }

    #[inline(never)]
    fn member(&self, gep: InstId) -> Option<Based> {
        let (base, offset) = self.function.displaced_pointer(gep)?;
        // A frame may already take most of the displacement's range.
        self.based(base).filter(|base| base.displacement.unsigned_abs() < 1 << 30).map(|base| base.plus(offset))
    }

    #[inline(always)]
    fn plain(&self, value: Value) -> Option<(Plain, Size)> {
        let Some(index) = self.function.index(value) else {
            let ValueKind::SmallInt(ty, number) = value.kind() else { return None };
            return Some((Plain::Immediate(number), integer_size(ty)?));
        };
        let plain = match self.locations[index] {
            Location::Register(reg) => Plain::Register(reg),
            Location::Slot(offset) => Plain::Memory(self.layout.slots.plus(offset)),
            Location::Folded => match self.insts[index].op {
                Op::Load { address, .. } => Plain::Memory(self.based(address)?),
                _ => return None,
            },
            _ => return None,
        };
        Some((plain, integer_size(self.function.type_at(index))?))
    }

    #[inline(always)]
    pub(super) fn register_of(&self, inst: InstId) -> Option<Reg> {
        if let Location::Register(reg) = self.locations[inst.index()] { Some(reg) } else { None }
    }

    #[inline(always)]
    pub(super) fn try_load(&mut self, inst: InstId, ty: Ty, pointer: Value) -> Option<()> {
        let (reg, address) = (self.register_of(inst)?, self.based(pointer)?);
        match ty {
            Ty::PTR | Ty::I64 | Ty::I32 => self.asm.move_word(MOV, ty != Ty::I32, reg, address),
            Ty::I16 => self.asm.on_based(MOVZW, Long, Some(reg), address, 0),
            Ty::I8 => self.asm.on_based(MOVZB, Long, Some(reg), address, 0),
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn try_store(&mut self, value: Value, pointer: Value) -> Option<()> {
        let ((value, size), address) = (self.plain(value)?, self.based(pointer)?);
        match value {
            Plain::Register(reg) if size >= Long => self.asm.move_word(MOV_STORE, size == Quad, reg, address),
            Plain::Register(reg) => self.asm.on_based(MOV_STORE, size, Some(reg), address, 0),
            Plain::Immediate(number) => self.asm.on_based(MOV_STORE_IMMEDIATE, size, None, address, number),
            Plain::Memory(_) => return None,
        }
        Some(())
    }

    #[inline]
    pub(super) fn try_compare(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Option<Condition> {
        let ((left, size), (right, _)) = (self.plain(left)?, self.plain(right)?);
        match (left, right) {
            (Plain::Register(reg), Plain::Immediate(0)) => self.asm.on_register(TEST, size, Some(reg), reg, 0),
            _ => self.try_apply(CMP, size, left, right)?,
        }
        Some(predicate.into())
    }

    /// `left op= right`, if the result is to be where `left` is.
    pub(super) fn try_in_place(&mut self, inst: InstId, op: BinaryOp, left: Value, right: Value) -> Option<()> {
        // Some masks are better done as extensions.
        let opcodes = arithmetic_opcodes(op).filter(|_| op != BinaryOp::And)?;
        let (reg, (left, size), (right, _)) = (self.register_of(inst)?, self.plain(left)?, self.plain(right)?);
        let is_in_place = matches!(left, Plain::Register(own) if own == reg) && size >= Long;
        if is_in_place { self.try_apply(opcodes, size, left, right) } else { None }
    }

    #[inline(always)]
    fn try_apply(&mut self, opcodes: &Arithmetic, size: Size, target: Plain, right: Plain) -> Option<()> {
        let (opcode, reg, rm, immediate) = match (target, right) {
            (_, Plain::Immediate(number)) => (&opcodes.immediate, None, target, number),
            (_, Plain::Register(reg)) => (&opcodes.to_rm, Some(reg), target, 0),
            (Plain::Register(reg), Plain::Memory(_)) => (&opcodes.to_register, Some(reg), right, 0),
            _ => return None,
        };
        self.try_instruction(opcode, size, reg, rm, immediate)
    }

    #[inline(always)]
    fn try_instruction(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Plain, number: i32) -> Option<()> {
        match rm {
            Plain::Register(rm) => self.asm.on_register(opcode, size, reg, rm, number),
            Plain::Memory(address) => self.asm.on_based(opcode, size, reg, address, number),
            Plain::Immediate(_) => return None,
        }
        Some(())
    }

    /// `zext` or `sext` of memory.
    pub(super) fn try_extend(&mut self, inst: InstId, op: CastOp, ty: Ty, operand: Value) -> Option<()> {
        let (reg, size, signed) = (self.register_of(inst)?, integer_size(ty)?.widened(), op == CastOp::SExt);
        let (Plain::Memory(address), from) = self.plain(operand)? else { return None };
        let (opcode, size) = extension(from.bits(), signed, size)?;
        self.asm.on_based(opcode, size, Some(reg), address, 0);
        Some(())
    }
}
