//! What the code for each instruction needs of the frame.

use super::{Arguments, AsmStatement, Class, Frame, Function, is_wide_integer, slot_size};
use crate::ir::*;

/// Six general registers and eight SSE ones (psABI 3.5.7).
const REGISTER_SAVE_AREA: u64 = 6 * 8 + 8 * 16;

/// Room for the temporaries of one operation, and for the arguments of a routine that it calls: three `long double`s.
const SCRATCH_SIZE: u32 = 96;
const ROUTINE_ARGUMENTS: u64 = 48;

/// An operand of inline assembly may need a copy of its value, of its address and of its result.
const SCRATCH_PER_ASM_OPERAND: u32 = 48;

impl Frame {
    #[inline]
    pub(super) fn make_room_for_call(&mut self, returns_twice: bool, arguments: &Arguments) {
        self.has_calls = true;
        self.is_reentered |= returns_twice;
        if arguments.stack_size != 0 || arguments.stack_align != 0 {
            self.reserve_outgoing(arguments.stack_size, arguments.stack_align);
        }
    }

    /// For any instruction but the call of a function.
    pub(super) fn make_room_for(&mut self, function: Function, inst: InstId) {
        let body = function.body;
        match body[inst].op {
            Op::ExtractValue { .. } | Op::InsertValue { .. } => return,
            Op::Alloca { .. } if !self.padded.contains_key(&inst) => self.make_dynamic(),
            Op::Asm { asm, arguments } => {
                let operands = AsmStatement::parse(function, asm, arguments).map_or(0, |parsed| parsed.operands.len());
                self.reserve_scratch(SCRATCH_PER_ASM_OPERAND * operands as u32);
                self.has_calls = true;
            }
            Op::Call { callee, arguments, .. } => {
                let operand = body.list(arguments).first().map_or(Ty::VOID, |&first| body.type_of(first));
                if let Some(intrinsic) = function.intrinsic(callee) {
                    self.make_room_for_intrinsic(&function.module.types, intrinsic, operand);
                }
            }
            _ => {}
        }
        let mut has_memory_class = body[inst].ty != Ty::VOID && Class::of(body[inst].ty) == Class::Memory;
        body.for_each_operand(inst, |operand| has_memory_class |= Class::of(body.type_of(operand)) == Class::Memory);
        if has_memory_class {
            self.reserve_scratch(SCRATCH_SIZE);
            self.reserve_outgoing(ROUTINE_ARGUMENTS, 16);
        }
    }

    fn make_room_for_intrinsic(&mut self, types: &Types, intrinsic: Intrinsic, operand: Ty) {
        use Intrinsic::*;
        match intrinsic {
            VaStart if self.register_save_area.is_none() => {
                self.register_save_area = Some(self.allocate(REGISTER_SAVE_AREA, 16));
                self.has_objects = true;
            }
            // Both operands and the result, at twice the width.
            SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow | SMulWithOverflow
            | UMulWithOverflow => self.reserve_scratch(6 * slot_size(types, operand)),
            Abs if is_wide_integer(operand) => self.reserve_scratch(2 * SCRATCH_SIZE),
            FltRounds => self.reserve_scratch(SCRATCH_SIZE),
            Setjmp => self.is_reentered = true,
            StackSave | StackRestore => self.make_dynamic(),
            FrameAddress | ReturnAddress => (self.has_frame_pointer, self.has_objects) = (true, true),
            _ => {}
        }
    }

    fn make_dynamic(&mut self) {
        (self.is_dynamic, self.has_frame_pointer, self.has_objects) = (true, true, true);
    }

    fn reserve_scratch(&mut self, size: u32) {
        if self.scratch.1 < size {
            self.scratch = (self.allocate(size.into(), 16), size);
        }
    }

    fn reserve_outgoing(&mut self, size: u64, align: u64) {
        self.outgoing_size = self.outgoing_size.max(size.next_multiple_of(16));
        if align > self.outgoing_align {
            (self.outgoing_align, self.is_dynamic, self.has_frame_pointer) = (align, true, true);
        }
    }
}
