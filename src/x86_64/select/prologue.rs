//! Building the frame and taking it down, with what the unwinder must know at each step.

use super::prelude::*;
use crate::x86_64::assembler::{Callee, Unwind};
use crate::x86_64::machine::{Based, RegSet};
use crate::x86_64::plan::{Plan, Timing};

/// A function that calls nothing may use this much below `%rsp` (psABI 3.2.2).
const RED_ZONE: u32 = 128;

/// The least size of the unmapped gap below a stack.
pub const GUARD_SIZE: u32 = 4096;

/// Where glibc and musl keep the canary in a thread's control block.
const CANARY_IN_THREAD: i32 = 0x28;

/// The frame, once it is known which registers it saves.
pub struct Layout {
    /// The top of the slots.
    pub slots: Based,
    /// The first argument on the stack.
    pub incoming: Address,
    /// Those that are pushed, but for a frame pointer.
    saved: RegSet,
    /// How far the pushes take `%rsp` below the canonical frame address, and how much further it goes after them.
    pushed: u32,
    reserved: u32,
}

impl Layout {
    pub fn of(plan: &Plan) -> Layout {
        let frame = &plan.frame;
        let saved =
            plan.touched & if frame.has_frame_pointer { RegSet::CALLEE_SAVED - Rbp } else { RegSet::CALLEE_SAVED };
        let pushed = 8 * (1 + u32::from(frame.has_frame_pointer) + saved.iter().count() as u32);
        let top = pushed.next_multiple_of(16);
        let needed = (top - pushed).wrapping_add((frame.size.next_multiple_of(16) + frame.outgoing_size) as u32);
        let is_leaf = !frame.has_calls && !(RegSet::CALLER_SAVED - plan.touched).is_empty();
        let reserved = if is_leaf && !frame.is_dynamic && needed <= RED_ZONE { 0 } else { needed };
        let incoming = match frame.has_frame_pointer {
            true => Based { base: Rbp, displacement: 16 },
            false => Based { base: Rsp, displacement: (pushed.wrapping_add(reserved) & i32::MAX as u32) as i32 },
        };
        Layout { slots: incoming.plus(-(top as i32)), incoming: incoming.into(), saved, pushed, reserved }
    }
}

impl Selector<'_, '_> {
    pub(super) fn prologue(&mut self) {
        let frame = &self.plan.frame;
        let mut depth = 8;
        for reg in frame.has_frame_pointer.then_some(Rbp).into_iter().chain(self.layout.saved.iter()) {
            depth += 8;
            self.asm.in_opcode(PUSH, Quad, reg);
            if !frame.has_frame_pointer || reg == Rbp {
                self.asm.unwind(Unwind::Frame(Rsp, depth));
            }
            self.asm.unwind(Unwind::Saved(reg, depth));
            if frame.has_frame_pointer && reg == Rbp {
                self.load(Rbp, Rsp.into(), Quad);
                self.asm.unwind(Unwind::Frame(Rbp, depth));
            }
        }
        self.reserve_frame();
        if frame.outgoing_align > 16 {
            self.load(R11, Rsp.into(), Quad);
            self.lower_stack_to_r11();
        }
        if let Some(canary) = frame.canary {
            self.load_from_thread(R11, CANARY_IN_THREAD);
            self.store(self.slot(canary), R11.into(), Quad);
        }
        self.save_variadic_registers();
        self.receive_parameters();
        let saves = &self.plan.saves;
        self.save(
            &saves[saves.partition_point(|save| save.inst.index() < self.body.insts.len())..],
            Timing::OnDefinition,
        );
    }

    fn reserve_frame(&mut self) {
        let Layout { pushed, reserved, .. } = self.layout;
        let mut rest = reserved;
        if self.function.module.options.stack_clash_protection && reserved >= GUARD_SIZE {
            let (probed, again) = (reserved - reserved % GUARD_SIZE, self.asm.new_label());
            self.asm.binary(LEA, Quad, R11, Address::at(Rsp, -(probed as i32)));
            self.track_stack(R11, pushed + probed);
            self.asm.bind(again);
            self.asm.immediate(&SUB.immediate, Quad, Rsp, GUARD_SIZE as i32);
            self.probe_stack();
            self.apply(CMP, Quad, Rsp.into(), R11.into());
            self.asm.jump_if(Condition::NotEqual, again);
            rest -= probed;
        }
        if rest != 0 {
            self.asm.immediate(&SUB.immediate, Quad, Rsp, rest as i32);
        }
        if reserved != 0 {
            self.track_stack(Rsp, pushed + reserved);
        }
    }

    /// Touches the top of the stack, which faults in the guard.
    pub(super) fn probe_stack(&mut self) {
        self.asm.immediate(&CMP.immediate, Byte, Address::at(Rsp, 0), 0);
    }

    /// Tells the unwinder where the caller's frame is, unless the frame pointer does.
    fn track_stack(&mut self, reg: Reg, distance: u32) {
        if !self.plan.frame.has_frame_pointer {
            self.asm.unwind(Unwind::Frame(reg, distance));
        }
    }

    /// Takes the frame down, and leaves the function by `exit`.
    pub(super) fn leave(&mut self, exit: impl FnOnce(&mut Self)) {
        let Layout { saved, pushed, reserved, .. } = self.layout;
        let frame = &self.plan.frame;
        if pushed + reserved == 8 {
            return exit(self);
        }
        self.asm.unwind(Unwind::Remember);
        if frame.is_dynamic && !saved.is_empty() {
            self.asm.binary(LEA, Quad, Rsp, Address::at(Rbp, 16 - pushed as i32));
        } else if reserved != 0 && !(frame.has_frame_pointer && saved.is_empty()) {
            self.asm.immediate(&ADD.immediate, Quad, Rsp, reserved as i32);
            self.track_stack(Rsp, pushed);
        }
        let mut depth = pushed;
        for reg in saved.iter_backwards() {
            depth -= 8;
            self.asm.in_opcode(POP, Quad, reg);
            self.track_stack(Rsp, depth);
        }
        if frame.has_frame_pointer {
            if saved.is_empty() && (reserved != 0 || frame.is_dynamic) {
                self.asm.fixed(LEAVE);
            } else {
                self.asm.in_opcode(POP, Quad, Rbp);
            }
            self.asm.unwind(Unwind::Frame(Rsp, 8));
        }
        exit(self);
        self.asm.unwind(Unwind::Restore);
    }

    pub(super) fn check_canary(&mut self) {
        if let Some(canary) = self.plan.frame.canary {
            let smashed = *self.smashed.get_or_insert_with(|| self.asm.new_label());
            self.load_from_thread(R11, CANARY_IN_THREAD);
            self.apply(SUB, Quad, R11.into(), self.slot(canary).into());
            self.asm.jump_if(Condition::NotEqual, smashed);
        }
    }

    pub(super) fn emit_canary_failure(&mut self) {
        if let Some(smashed) = self.smashed {
            self.asm.bind(smashed);
            self.asm.call(Callee::Routine("__stack_chk_fail"));
            self.asm.fixed(UD2);
        }
    }
}
