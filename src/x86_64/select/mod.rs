//! Instruction selection: turns a planned function into calls of the [`Assembler`], in one pass.
//!
//! Every value already has its location, so each instruction is translated on its own. Any operand may be in a slot,
//! and the result may share a register with any operand. Besides the result, the code for an instruction changes only
//! the flags, the scratch registers and those that [`clobbers`](super::plan::clobbers) names.
//!
//! Scalar operations take [`Source`]s rather than IR values, so they also serve the lanes of vectors and each other.

mod addresses;
mod aggregates;
mod atomics;
mod bits;
mod branches;
mod calls;
mod conditions;
mod conversions;
mod direct;
mod division;
mod float_class;
mod floating;
mod inline_asm;
mod integers;
mod intrinsics;
mod memory;
mod moves;
mod overflow;
mod parallel_moves;
mod prologue;
mod stack;
mod switch;
mod template;
mod thread_local;
mod values;
mod wide;

/// What nearly every file of this folder needs.
mod prelude {
    pub(super) use super::Selector;
    pub(super) use super::conditions::Test;
    pub(super) use super::values::Source;
    pub(super) use crate::ir::{BinaryOp, BlockId, InstId, IntPredicate, Intrinsic, Op, Ty, Value};
    pub(super) use crate::x86_64::machine::Reg::*;
    pub(super) use crate::x86_64::machine::Size::*;
    pub(super) use crate::x86_64::machine::opcodes::*;
    pub(super) use crate::x86_64::machine::{Address, Condition, Label, Operand, Reg, Size};
    pub(super) use crate::x86_64::plan::{Class, bits_of, is_native, is_wide_integer, size_of_scalar};
}

use super::assembler::Assembler;
use super::plan::{Function, Location, Plan, Save, Timing};
use super::{Unsupported, dwarf};
use crate::ir::{ArithmeticFlags, Body, CastOp, Inst, Types};
use crate::source::Span;
use parallel_moves::Move;
use prelude::*;
use prologue::Layout;

struct Selector<'a, 'm> {
    function: Function<'m>,
    body: &'m Body,
    types: &'m Types,
    plan: &'a Plan,
    /// The tables of `body` and `plan` that every operand is looked up in.
    insts: &'m [Inst],
    locations: &'a [Location],
    asm: &'a mut Assembler<'m>,
    layout: Layout,
    /// The instruction being translated, its block, and the block whose code comes next.
    inst: InstId,
    block: BlockId,
    next_block: Option<BlockId>,
    /// Whether the printer wants to know where each instruction comes from.
    has_origins: bool,
    /// How much of the frame's scratch room this instruction has taken.
    scratch_used: u32,
    /// Whether a move must leave the flags alone.
    flags_are_live: bool,
    /// The moves that are to happen at once.
    moves: Vec<Move>,
    /// Edges whose copies go after the last block. One with no label is entered by `goto *`.
    detours: Vec<(Option<Label>, BlockId, BlockId)>,
    /// Where to go if the canary has been overwritten.
    smashed: Option<Label>,
    unsupported: Vec<Unsupported>,
}

/// Emits a function, and returns what it could not translate.
pub fn select<'m>(
    function: Function<'m>,
    plan: &Plan,
    asm: &mut Assembler<'m>,
    mut debug: Option<&mut dwarf::Function>,
) -> Vec<Unsupported> {
    let mut selector = Selector::new(function, plan, asm);
    if plan.frame.is_too_large() {
        selector.refuse("a stack frame of 2 GiB or more");
        return selector.unsupported;
    }
    if let Some(debug) = &mut debug {
        selector.asm.mark(Some(debug.first_row()));
        debug.place_locals(|address| selector.debug_slot(address));
    }
    selector.prologue();
    for (position, &block) in plan.order.blocks.iter().enumerate() {
        (selector.block, selector.next_block) = (block, plan.order.blocks.get(position + 1).copied());
        selector.block(debug.as_deref_mut());
    }
    selector.emit_detours();
    selector.emit_canary_failure();
    if debug.is_some() {
        selector.asm.mark(None);
    }
    selector.unsupported
}

impl<'a, 'm> Selector<'a, 'm> {
    fn new(function: Function<'m>, plan: &'a Plan, asm: &'a mut Assembler<'m>) -> Self {
        let Function { module, body, .. } = function;
        asm.begin(function.id, body.blocks.len());
        Selector {
            function,
            body,
            types: &module.types,
            plan,
            insts: &body.insts,
            locations: &plan.locations,
            has_origins: asm.printer.as_ref().is_some_and(|printer| printer.wants_origins()),
            asm,
            layout: Layout::of(plan),
            inst: body.insts_of(body.entry())[0],
            block: body.entry(),
            next_block: None,
            scratch_used: 0,
            flags_are_live: false,
            moves: Vec::with_capacity(8),
            detours: Vec::new(),
            smashed: None,
            unsupported: Vec::new(),
        }
    }

    #[inline(always)]
    fn block(&mut self, mut debug: Option<&mut dwarf::Function>) {
        self.begin_block();
        let plan = self.plan;
        let has_extras = plan.is_optimized || debug.is_some() || self.has_origins;
        for inst in plan.emitted.of(self.block) {
            (self.inst, self.scratch_used) = (inst, 0);
            if has_extras && !self.before_instruction(debug.as_deref_mut()) {
                return;
            }
            self.instruction(inst);
            if has_extras && plan.has_saves.contains(inst.index()) {
                self.restore(plan.saves_around(inst));
            }
        }
    }

    /// Notes the instruction's place in the source, and saves the registers that it destroys.
    /// Returns false if the instruction has become a tail call, and so the block is done.
    #[inline(never)]
    fn before_instruction(&mut self, debug: Option<&mut dwarf::Function>) -> bool {
        if let Some(printer) = self.asm.printer.as_mut().filter(|_| self.has_origins) {
            printer.comes_from(self.body.origin(self.inst).span);
        }
        if let Some(row) = debug.and_then(|debug| debug.mark(self.inst)) {
            self.asm.mark(Some(row));
        }
        if !self.plan.is_optimized {
            return true;
        }
        let is_tail_call = self.try_tail_call(self.inst);
        if !is_tail_call {
            self.save(self.plan.saves_around(self.inst), Timing::Around);
        }
        !is_tail_call
    }

    #[inline(never)]
    fn restore(&mut self, saves: &[Save]) {
        self.save(saves, Timing::OnDefinition);
        for save in saves.iter().filter(|save| save.timing != Timing::OnDefinition) {
            self.load(save.reg, self.slot(save.slot).into(), save.size);
        }
    }

    #[inline]
    fn save(&mut self, saves: &[Save], timing: Timing) {
        for save in saves.iter().filter(|save| save.timing == timing) {
            self.store(self.slot(save.slot), save.reg.into(), save.size);
        }
    }

    /// The commonest instructions are handled here, in the loop over the block.
    #[inline(always)]
    fn instruction(&mut self, inst: InstId) {
        let Inst { ref op, ty } = self.insts[inst.index()];
        let done = match *op {
            Op::Load { address, access } if access.atomic.is_none() => self.try_load(inst, ty, address),
            Op::Store { value, address, access } if access.atomic.is_none() => self.try_store(value, address),
            Op::Br { target } => return self.go_to(target),
            Op::CondBr { condition, if_true, if_false } => return self.branch(condition, if_true, if_false),
            Op::Call { callee, signature, arguments } if self.function.intrinsic(callee).is_none() => {
                return self.call(callee, signature, arguments);
            }
            Op::Cast { op: op @ (CastOp::ZExt | CastOp::SExt), operand } => self.try_extend(inst, op, ty, operand),
            Op::Binary { op, left, right, .. } => self.try_in_place(inst, op, left, right),
            _ => None,
        };
        if done.is_none() {
            self.other_instruction(op, ty);
        }
    }

    #[inline(never)]
    fn other_instruction(&mut self, &op: &Op, ty: Ty) {
        match op {
            Op::Load { address, access } if access.atomic.is_none() => self.load_value(ty, address),
            Op::Store { value, address, access } if access.atomic.is_none() => self.store_value(value, address),
            Op::Gep { .. } => self.element_address(),
            Op::Call { callee, arguments, .. } => {
                let intrinsic = self.function.intrinsic(callee).expect("other calls have been dealt with");
                self.intrinsic(intrinsic, self.body.list(arguments));
            }
            Op::Switch { value, default, cases } => self.switch(value, default, &self.body.tables[cases.index()]),
            Op::IndirectBr { address, .. } => self.computed_goto(address),
            Op::Ret { value } => self.return_value(value),
            Op::Unreachable => self.asm.fixed(UD2),
            Op::Alloca { allocated, count, align } => self.alloca(allocated, count, align),
            Op::Asm { asm, arguments } => self.inline_asm(asm, arguments),
            Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence { .. } => {
                self.atomic(op, ty);
            }
            _ if ty.is_derived() => self.derived_operation(op, ty),
            _ => self.scalar_operation(op, ty),
        }
    }

    #[inline(never)]
    fn scalar_operation(&mut self, op: Op, ty: Ty) {
        let to = self.destination();
        match op {
            Op::Binary { op, left, right, flags } => {
                let (op, right) = match self.body.as_int(right) {
                    Some(constant) => self.by_constant(op, flags, right, constant),
                    None => (op, self.operand(right)),
                };
                let left = self.operand(left);
                self.binary(op, ty, to, left, right);
            }
            Op::FNeg { operand } => {
                let operand = self.source(operand);
                self.negate_float(ty, to, operand);
            }
            Op::ICmp { .. } | Op::FCmp { .. } => {
                let test = self.comparison(op);
                self.set_boolean(to, test, Byte);
            }
            Op::Cast { op, operand } => self.cast_value(op, ty, to, operand),
            Op::Select { condition, if_true, if_false } => self.select_value(ty, to, condition, if_true, if_false),
            _ => self.derived_operation(op, ty),
        }
    }

    /// The cheapest operation and right operand that do what `op` does with a constant.
    fn by_constant(
        &mut self,
        op: BinaryOp,
        flags: ArithmeticFlags,
        right: Value,
        constant: i128,
    ) -> (BinaryOp, Source) {
        match op {
            BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => (op, Source::Immediate(constant as i64)),
            BinaryOp::SDiv if flags.contains(ArithmeticFlags::EXACT) && constant > 0 && constant.count_ones() == 1 => {
                (BinaryOp::AShr, Source::Immediate(constant.ilog2().into()))
            }
            _ => (op, self.source(right)),
        }
    }

    /// `to = left op right`, for any scalar type.
    fn binary(&mut self, op: BinaryOp, ty: Ty, to: Operand, left: Source, right: Source) {
        match Class::of(ty) {
            Class::Integer => self.integer_binary(op, ty, to, left, right),
            _ if ty.is_float() => self.float_binary(op, ty, to, left, right),
            _ => self.wide_binary(op, bits_of(ty), to.address(), left, right),
        }
    }

    /// Reports that the current instruction cannot be translated.
    #[cold]
    fn refuse(&mut self, what: impl Into<String>) {
        let span = match self.body[self.inst].op {
            Op::Asm { asm, .. } => self.body.asms[asm.index()].span,
            _ => self.body.origin(self.inst).span,
        };
        let span = if span == Span::NONE { self.function.module[self.function.id].span } else { span };
        let problem = Unsupported { span, what: what.into() };
        if self.unsupported.last() != Some(&problem) {
            self.unsupported.push(problem);
        }
    }
}
