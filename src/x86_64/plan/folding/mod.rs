//! Which instructions get code of their own, and which become part of their users.
//!
//! ```text
//! %p = getelementptr i32, ptr %a, i64 %i
//! %x = load i32, ptr %p                       cmpl $7, (%rdi,%rsi,4)
//! %c = icmp slt i32 %x, 7               =>    jl   .Lthen
//! br i1 %c, label %then, label %else
//! ```
//!
//! A [`Walk`] goes backwards. A user either *needs* an operand in a register or slot, or *wishes* to fold it in a
//! certain way. What nobody asks for is dropped. This file says what each instruction asks for, and a [`Strategy`]
//! answers: [`deferred`] once it has heard from every user, and the allocator of `-O0` on the spot.

mod deferred;

pub use deferred::Deferred;

use super::clobbers::{clobbers, clobbers_of_binary};
use super::{Arguments, Class, Frame, Function, Location, inline_length, is_native};
use crate::ir::*;
use crate::x86_64::machine::{Reg, RegSet};

/// How many instructions may be folded into one another. It bounds the work done for each user.
pub const MAX_DEPTH: u8 = 8;

/// How far above an instruction to look for a load that nothing has overwritten since.
const LOAD_REACH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// A `getelementptr`, as an addressing mode.
    Address,
    /// A load, as a memory operand.
    Operand,
    /// Whether the value is zero, as the flags.
    Condition,
    /// An operation on a loaded value, as an instruction that changes memory in place.
    Update,
}

pub struct Walk<'a, State> {
    pub function: Function<'a>,
    pub insts: &'a [Inst],
    pub locations: &'a mut [Location],
    pub frame: &'a mut Frame,
    /// The instructions above the current one in its block.
    pub above: &'a [InstId],
    pub state: State,
}

pub trait Strategy {
    fn need(&mut self, value: Value);

    /// Returns whether `inst` is folded here and now, so that its operands are the current instruction's.
    /// A strategy that turns a wish down needs the value instead.
    fn wish(&mut self, inst: InstId, wish: Wish) -> bool;

    /// Returns whether `inst`, which has the low bits of `source`, now shares its location and so has no code.
    fn alias(&mut self, _inst: InstId, _source: Value) -> bool {
        false
    }

    /// What follows is an argument, which would best be computed in this register.
    fn begin_argument(&mut self, _register: Option<Reg>) {}

    /// The current instruction destroys these registers. This comes before its operands are asked for.
    fn destroy(&mut self, _regs: RegSet) {}
}

/// For `memory = op(memory, other)`, gives the load and `other`.
#[inline]
pub fn updated_with(body: &Body, update: InstId, address: Value) -> Option<(InstId, Value)> {
    use BinaryOp::*;
    let Op::Binary { op: op @ (Add | Sub | And | Or | Xor), left, right, .. } = body[update].op else { return None };
    let load = |value: Value| {
        let inst = value.as_inst()?;
        matches!(body[inst].op, Op::Load { address: from, access } if from == address && access.is_plain())
            .then_some(inst)
    };
    load(left).map(|load| (load, right)).or_else(|| load(right).filter(|_| op != Sub).map(|load| (load, left)))
}

#[inline]
pub fn writes_memory(op: &Op) -> bool {
    match op {
        Op::Load { access, .. } => !access.is_plain(),
        Op::Store { .. } | Op::Call { .. } | Op::Asm { .. } => true,
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence { .. } => true,
        _ => false,
    }
}

fn is_foldable_load(inst: &Inst) -> bool {
    matches!(inst.op, Op::Load { access, .. } if access.is_plain()) && is_native(inst.ty)
}

impl<'a, State> Walk<'a, State>
where
    Self: Strategy,
{
    /// Whether the code for an instruction with an effect writes a result even if nothing reads it.
    #[inline]
    pub fn always_writes_result(&self, inst: &Inst) -> bool {
        inst.ty != Ty::VOID && !matches!(inst.op, Op::Call { callee, .. } if self.function.intrinsic(callee).is_none())
    }

    /// Whether `load` would give the same value if the current instruction did it.
    #[inline]
    pub fn is_fresh(&self, load: InstId) -> bool {
        let mut nearby = self.above.iter().rev().take(LOAD_REACH);
        nearby.find(|&&inst| inst == load || writes_memory(&self.insts[inst.index()].op)) == Some(&load)
    }

    /// Asks for the operands of an instruction that is computed where it stands. Returns whether it has any code.
    #[inline(always)]
    pub fn visit(&mut self, inst: InstId) -> bool {
        let Inst { ref op, ty } = self.insts[inst.index()];
        match *op {
            Op::Load { address, access } if access.atomic.is_none() => self.address(address),
            Op::Store { value, address, access } if access.atomic.is_none() => {
                self.stored(value, address, access);
                self.address(address);
            }
            // The operands of a phi are read on the edges into its block.
            Op::Phi { .. } => return false,
            Op::Br { .. } => {}
            Op::CondBr { condition, .. } => self.condition(condition),
            Op::Gep { base, index, .. } => self.gep(base, index),
            Op::Call { callee, signature, arguments } => self.call(inst, callee, signature, arguments),
            Op::Cast { op, operand } if Class::of(ty) != Class::Memory => return self.cast(inst, op, operand),
            Op::Binary { op, left, right, .. } if is_native(ty) => self.binary(op, ty, left, right),
            _ => self.visit_uncommon(inst),
        }
        true
    }

    #[inline(never)]
    fn visit_uncommon(&mut self, inst: InstId) {
        match self.insts[inst.index()].op {
            Op::ICmp { predicate, left, right } if is_native(self.function.body.type_of(left)) => {
                self.icmp(predicate, left, right)
            }
            Op::Select { condition, if_true, if_false } => {
                self.condition(condition);
                self.need(if_true);
                self.need(if_false);
            }
            Op::Ret { value } => value.into_iter().chain(self.function.result_pointer()).for_each(|it| self.need(it)),
            _ => self.visit_without_folding(inst),
        }
    }

    #[inline(never)]
    fn visit_without_folding(&mut self, inst: InstId) {
        let function = self.function;
        self.destroy(clobbers(function, inst));
        function.body.for_each_operand(inst, |operand| self.need(operand));
        self.frame.make_room_for(function, inst);
    }

    /// Asks for the operands of an instruction that its user computes.
    #[inline(always)]
    fn visit_folded(&mut self, op: Op, wish: Wish) {
        match (wish, op) {
            (Wish::Address, Op::Gep { base, index, .. }) => self.gep(base, index),
            (Wish::Operand, Op::Load { address, .. }) => self.address(address),
            (Wish::Condition, Op::ICmp { predicate, left, right }) => self.icmp(predicate, left, right),
            (Wish::Condition, Op::Cast { operand, .. } | Op::Binary { op: BinaryOp::Xor, left: operand, .. }) => {
                self.condition(operand)
            }
            (Wish::Condition, Op::FCmp { left, right, .. } | Op::Binary { left, right, .. }) => {
                self.pair(left, right, true)
            }
            // The store has said which operand of an update it needs.
            _ => {}
        }
    }

    /// Makes a wish about `value` if an instruction defines it that passes the test; otherwise needs it.
    #[inline(always)]
    fn wish_if(&mut self, value: Value, wish: Wish, test: impl Fn(&Self, &Inst) -> bool) {
        match value.as_inst().map(|inst| (inst, self.insts[inst.index()])) {
            Some((inst, definition)) if test(self, &definition) => {
                if self.wish(inst, wish) {
                    self.visit_folded(definition.op, wish);
                }
            }
            _ => self.need(value),
        }
    }

    #[inline(always)]
    fn address(&mut self, value: Value) {
        if !value.as_inst().is_some_and(|inst| matches!(self.locations[inst.index()], Location::Frame(_))) {
            self.computed_address(value);
        }
    }

    #[inline(never)]
    fn computed_address(&mut self, value: Value) {
        self.wish_if(value, Wish::Address, |walk, inst| match inst.op {
            Op::Gep { index, .. } if index.is_constant() => true,
            Op::Gep { source, index, inside, .. } => {
                let step = walk.function.body.gep_step(&walk.function.module.types, source, index, inside);
                matches!(step, GepStep::Scaled { stride: 1 | 2 | 4 | 8, .. })
            }
            _ => false,
        });
    }

    #[inline(always)]
    fn gep(&mut self, base: Value, index: Value) {
        if self.gep_of(base).is_some() {
            self.computed_address(base);
        } else {
            self.need(base);
        }
        if !index.is_constant() {
            self.need(index);
        }
    }

    #[inline]
    fn gep_of(&self, value: Value) -> Option<InstId> {
        value.as_inst().filter(|inst| matches!(self.insts[inst.index()].op, Op::Gep { .. }))
    }

    /// An operand that can be a register plus a constant, since a `lea` moves it as cheaply as a `mov` would.
    #[inline(always)]
    fn pointer(&mut self, value: Value) {
        let is_sum = |gep| self.function.displaced_pointer(gep).is_some_and(|(base, _)| self.gep_of(base).is_none());
        if self.gep_of(value).is_some_and(is_sum) { self.computed_address(value) } else { self.need(value) }
    }

    /// The value of a store, which may change memory in place.
    #[inline(always)]
    fn stored(&mut self, value: Value, address: Value, access: Access) {
        if let Some(update) = value.as_inst()
            && let Some((load, other)) = updated_with(self.function.body, update, address)
            && access.is_plain()
            && is_native(self.insts[update.index()].ty)
            && self.is_fresh(load)
        {
            self.wish(update, Wish::Update);
            return self.need(other);
        }
        self.pointer(value);
    }

    #[inline]
    fn operand(&mut self, value: Value) {
        self.wish_if(value, Wish::Operand, |_, inst| is_foldable_load(inst));
    }

    #[inline]
    fn is_load(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| is_foldable_load(&self.insts[inst.index()]))
    }

    /// Two operands, of which one may be in memory: the right, or if they can change places, either.
    #[inline]
    fn pair(&mut self, left: Value, right: Value, can_swap: bool) {
        let (first, second) = if can_swap && !self.is_load(right) { (right, left) } else { (left, right) };
        self.need(first);
        self.operand(second);
    }

    fn binary(&mut self, op: BinaryOp, ty: Ty, left: Value, right: Value) {
        use BinaryOp::*;
        match op {
            Add | Mul | And | Or | Xor | FAdd | FMul => self.pair(left, right, !right.is_constant()),
            Sub | FSub | FDiv => self.pair(left, right, false),
            SDiv | UDiv | SRem | URem | Shl | LShr | AShr => {
                self.destroy(clobbers_of_binary(op, ty, self.function.body.as_int(right).is_some()));
                self.need(left);
                self.need(right);
            }
        }
    }

    #[inline]
    fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) {
        let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
        if is_equality && self.function.body.as_int(right) == Some(0) {
            self.condition(left);
        } else {
            self.pair(left, right, true);
        }
    }

    /// A value of which it only matters whether it is zero.
    fn condition(&mut self, value: Value) {
        if self.is_load(value) {
            return self.operand(value);
        }
        let body = self.function.body;
        self.wish_if(value, Wish::Condition, |_, inst| match inst.op {
            Op::ICmp { left, .. } | Op::FCmp { left, .. } => is_native(body.type_of(left)),
            Op::Cast { op: CastOp::ZExt | CastOp::SExt, operand } => {
                is_native(inst.ty) && Class::of(body.type_of(operand)) == Class::Integer
            }
            Op::Binary { op: BinaryOp::Xor, right, .. } => right == Value::TRUE,
            Op::Binary { op: BinaryOp::And, .. } => is_native(inst.ty),
            _ => false,
        });
    }

    /// Returns whether the cast has any code.
    fn cast(&mut self, inst: InstId, op: CastOp, operand: Value) -> bool {
        let from = self.function.body.type_of(operand);
        match (op, from) {
            _ if Class::of(from) == Class::Memory => self.visit_without_folding(inst),
            (CastOp::Trunc | CastOp::PtrToInt, _) | (CastOp::IntToPtr, Ty::I64) => {
                self.need(operand);
                return !self.alias(inst, operand);
            }
            (CastOp::ZExt, Ty::I1) => self.condition(operand),
            _ => self.operand(operand),
        }
        true
    }

    #[inline(never)]
    fn call(&mut self, inst: InstId, callee: Value, signature: SignatureId, arguments: ListId) {
        let Function { module, body, .. } = self.function;
        let (called, arguments) = (self.function.facts(callee), body.list(arguments));
        if let Some(intrinsic) = called.intrinsic {
            return self.intrinsic(inst, intrinsic, arguments);
        }
        self.destroy(RegSet::CALLER_SAVED);
        let mut placed = Arguments::default();
        for (&argument, parameter) in arguments.iter().zip(&module[signature].parameters) {
            self.begin_argument(placed.place_whole(&module.types, parameter));
            self.pointer(argument);
        }
        self.need(callee);
        self.frame.make_room_for_call(called.returns_twice, &placed);
    }

    #[inline(never)]
    fn intrinsic(&mut self, inst: InstId, intrinsic: Intrinsic, arguments: &[Value]) {
        let is_block = matches!(intrinsic, Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset);
        if is_block && inline_length(self.function.body, intrinsic, arguments).is_some() {
            arguments.iter().for_each(|&argument| self.pointer(argument));
        } else {
            self.visit_without_folding(inst);
        }
    }
}
