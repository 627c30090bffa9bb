//! Decides which instructions get code of their own, and which become part of their users.
//!
//! ```text
//! %p = getelementptr i32, ptr %a, i64 %i
//! %x = load i32, ptr %p                       cmpl $7, (%rdi,%rsi,4)
//! %c = icmp slt i32 %x, 7               =>    jl   .Lthen
//! br i1 %c, label %then, label %else
//! ```
//!
//! The walk goes backwards. A user either *needs* an operand in a register or slot, or *wishes* to fold it in a
//! certain way. When the walk reaches the operand, it grants the wish if no user needs the value, all of them are in
//! the same block and, for a load, nothing is written in between. What nobody asked for is dropped.

use super::{Class, Frame, Function, Location, Order, inline_length, is_native};
use crate::ir::analysis::refill;
use crate::ir::*;

/// How many instructions may be folded into one another. It bounds the work done for each user.
const MAX_DEPTH: u8 = 8;

/// How far above a store to look for a load of the same place.
const UPDATE_REACH: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Wish {
    #[default]
    None,
    /// A `getelementptr`, as an addressing mode.
    Address,
    /// A load, as a memory operand.
    Operand,
    /// Whether the value is zero, as the flags.
    Condition,
    /// An operation on a loaded value, as an instruction that changes memory in place.
    Update,
}

#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// The epoch in which the value would be computed, if folded.
    epoch: u32,
    depth: u8,
    wish: Wish,
    is_visited: bool,
    is_emitted: bool,
}

#[derive(Default)]
pub struct Folding {
    notes: Vec<Note>,
    /// The phis that are used.
    pub phis: Vec<(BlockId, InstId)>,
    /// Instructions that turned out to be needed after the walk had passed them.
    late: Vec<InstId>,
}

struct Walk<'a> {
    function: Function<'a>,
    body: &'a Body,
    notes: &'a mut [Note],
    late: &'a mut Vec<InstId>,
    locations: &'a mut [Location],
    frame: &'a mut Frame,
    /// Counts the ends of blocks and the writes to memory that have been passed.
    epoch: u32,
    /// The first epoch of this block.
    block_epoch: u32,
    /// The epoch and depth that the wishes of the current instruction carry.
    context: (u32, u8),
}

impl Folding {
    #[inline]
    pub fn is_emitted(&self, inst: InstId) -> bool {
        self.notes[inst.index()].is_emitted
    }

    pub fn run(
        &mut self,
        function: Function,
        order: &Order,
        optimize: bool,
        locations: &mut [Location],
        frame: &mut Frame,
    ) {
        let (body, blocks) = (function.body, &order.blocks);
        refill(&mut self.notes, body.insts.len(), Note::default());
        self.phis.clear();
        let (notes, late) = (&mut self.notes[..], &mut self.late);
        let mut walk =
            Walk { function, body, notes, late, locations, frame, epoch: 0, block_epoch: 0, context: (0, 0) };
        walk.keep_debugged_locals();
        if optimize {
            blocks.iter().for_each(|&block| walk.need_incoming_values(block));
        }
        for &block in blocks.iter().rev() {
            walk.epoch += 1;
            walk.block_epoch = walk.epoch;
            let mut before = body.insts_of(block);
            while let [rest @ .., inst] = before {
                if let Op::Phi { .. } = body[*inst].op {
                    self.phis.push((block, *inst));
                }
                walk.visit(*inst, rest);
                before = rest;
            }
        }
        while let Some(inst) = walk.late.pop() {
            walk.visit(inst, &[]);
        }
        self.phis.retain(|&(_, phi)| locations[phi.index()] != Location::Unused);
    }
}

/// For `memory = op(memory, other)`, gives the load and `other`.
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

fn writes_memory(op: &Op) -> bool {
    match op {
        Op::Load { access, .. } => !access.is_plain(),
        Op::Store { .. } | Op::Call { .. } | Op::Asm { .. } => true,
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence { .. } => true,
        _ => false,
    }
}

impl Walk<'_> {
    /// A debugger finds a local through its address, which may be a value that nothing else reads.
    fn keep_debugged_locals(&mut self) {
        for local in self.body.debug.iter().flat_map(|subprogram| &subprogram.locals) {
            if self.function.module.debug.as_ref().is_some_and(|info| !info.optimized) {
                self.need(local.address);
            }
        }
    }

    /// The walk reaches a loop's phis after their operands, too late for those to fold anything.
    fn need_incoming_values(&mut self, block: BlockId) {
        let body = self.body;
        let edges = body.insts_of(block).iter().map(|&inst| body.incoming(inst)).take_while(|edges| !edges.is_empty());
        edges.flatten().for_each(|&(_, value)| self.need(value));
    }

    /// `before` holds the instructions above this one in its block.
    #[inline(always)]
    fn visit(&mut self, inst: InstId, before: &[InstId]) {
        let Inst { op, ty } = &self.body[inst];
        let note = &mut self.notes[inst.index()];
        note.is_visited = true;
        let has_effect = writes_memory(op);
        let location = &mut self.locations[inst.index()];
        match *location {
            Location::Unused if has_effect => {
                self.epoch += 1;
                if *ty != Ty::VOID
                    && !matches!(*op, Op::Call { callee, .. } if self.function.intrinsic(callee).is_none())
                {
                    *location = Location::Pending;
                }
            }
            Location::Unused if op.is_terminator() => {}
            Location::Folded
                if note.epoch >= if note.wish == Wish::Operand { self.epoch } else { self.block_epoch } =>
            {
                self.context = (note.epoch, note.depth);
                let wish = note.wish;
                return self.visit_folded(inst, wish);
            }
            Location::Folded | Location::Pending => {
                *location = Location::Pending;
                self.epoch += u32::from(has_effect);
            }
            _ => return,
        }
        note.is_emitted = !matches!(op, Op::Phi { .. });
        self.context = (self.epoch, 0);
        self.visit_emitted(inst, before);
    }

    #[inline]
    fn visit_folded(&mut self, inst: InstId, wish: Wish) {
        match self.body[inst].op {
            Op::Load { address, .. } => self.address(address),
            Op::Gep { base, index, .. } => self.gep(base, index),
            Op::ICmp { predicate, left, right } => self.icmp(predicate, left, right),
            Op::FCmp { left, right, .. } => self.pair(left, right, true),
            Op::Cast { operand, .. } => self.condition(operand),
            Op::Binary { op: BinaryOp::Xor, left, .. } if wish == Wish::Condition => self.condition(left),
            Op::Binary { left, right, .. } if wish == Wish::Condition => self.pair(left, right, true),
            // The store has said which operand of an update it needs.
            _ => {}
        }
    }

    #[inline(always)]
    fn visit_emitted(&mut self, inst: InstId, before: &[InstId]) {
        let Inst { op, ty } = self.body[inst];
        match op {
            Op::Load { address, access } if access.atomic.is_none() => self.address(address),
            Op::Store { value, address, access } if access.atomic.is_none() => {
                if !access.is_plain() || !self.update(value, address, before) {
                    self.pointer(value);
                }
                self.address(address);
            }
            Op::Br { .. } => {}
            Op::CondBr { condition, .. } => self.condition(condition),
            Op::Gep { base, index, .. } => self.gep(base, index),
            Op::Call { callee, signature, arguments } => self.call(inst, callee, signature, arguments),
            Op::Cast { op, operand } if Class::of(ty) != Class::Memory => self.cast(inst, op, operand),
            Op::Binary { op, left, right, .. } if is_native(ty) => self.binary(op, left, right),
            Op::ICmp { predicate, left, right } if is_native(self.body.type_of(left)) => {
                self.icmp(predicate, left, right)
            }
            Op::Select { condition, if_true, if_false } => {
                self.condition(condition);
                self.need(if_true);
                self.need(if_false);
            }
            _ => self.visit_other(inst),
        }
    }

    #[inline(never)]
    fn visit_other(&mut self, inst: InstId) {
        self.body.for_each_operand(inst, |operand| self.need(operand));
        if let (Op::Ret { .. }, Some(pointer)) = (self.body[inst].op, self.function.result_pointer()) {
            self.need(pointer);
        }
        self.frame.make_room_for(self.function, inst);
    }

    #[inline]
    fn need(&mut self, value: Value) {
        let Some(index) = self.function.index(value) else { return };
        if let Location::Unused | Location::Folded = self.locations[index] {
            self.locations[index] = Location::Pending;
            if self.notes.get(index).is_some_and(|note| note.is_visited) {
                self.late.push(InstId::new(index));
            }
        }
    }

    #[inline]
    fn wish(&mut self, inst: InstId, wish: Wish) {
        let (note, location) = (&mut self.notes[inst.index()], &mut self.locations[inst.index()]);
        let (epoch, depth) = (self.context.0, self.context.1 + 1);
        let can_repeat = note.wish == wish && matches!(wish, Wish::Address | Wish::Condition);
        match *location {
            _ if note.is_visited || depth > MAX_DEPTH => self.need(inst.into()),
            Location::Unused => (*location, note.wish, note.epoch, note.depth) = (Location::Folded, wish, epoch, depth),
            Location::Folded if can_repeat => (note.epoch, note.depth) = (note.epoch.min(epoch), note.depth.max(depth)),
            _ => self.need(inst.into()),
        }
    }

    /// Makes a wish about `value` if an instruction defines it that passes the test; otherwise needs it.
    #[inline(always)]
    fn wish_if(&mut self, value: Value, wish: Wish, test: impl Fn(&Self, &Inst) -> bool) {
        match value.as_inst() {
            Some(inst) if matches!(self.locations[inst.index()], Location::Frame(_)) => {}
            Some(inst) if test(self, &self.body[inst]) => self.wish(inst, wish),
            _ => self.need(value),
        }
    }

    #[inline(always)]
    fn address(&mut self, value: Value) {
        self.wish_if(value, Wish::Address, |walk, inst| match inst.op {
            Op::Gep { index, .. } if index.is_constant() => true,
            Op::Gep { source, index, inside, .. } => {
                let step = walk.body.gep_step(&walk.function.module.types, source, index, inside);
                matches!(step, GepStep::Scaled { stride: 1 | 2 | 4 | 8, .. })
            }
            _ => false,
        });
    }

    /// An operand that can be a register plus a constant, since a `lea` moves it as cheaply as a `mov` would.
    #[inline]
    fn pointer(&mut self, value: Value) {
        if !value.as_inst().is_some_and(|inst| matches!(self.body[inst].op, Op::Gep { .. })) {
            return self.need(value);
        }
        let can_fold = |base: Value| base.as_inst().is_some_and(|base| matches!(self.body[base].op, Op::Gep { .. }));
        let is_sum = |&inst: &InstId| self.function.displaced_pointer(inst).is_some_and(|(base, _)| !can_fold(base));
        match value.as_inst().filter(is_sum) {
            Some(inst) => self.wish(inst, Wish::Address),
            None => self.need(value),
        }
    }

    fn gep(&mut self, base: Value, index: Value) {
        self.address(base);
        self.need(index);
    }

    fn is_foldable_load(inst: &Inst) -> bool {
        matches!(inst.op, Op::Load { access, .. } if access.is_plain()) && is_native(inst.ty)
    }

    #[inline]
    fn operand(&mut self, value: Value) {
        self.wish_if(value, Wish::Operand, |_, inst| Self::is_foldable_load(inst));
    }

    fn is_load(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| Self::is_foldable_load(&self.body[inst]))
    }

    /// Two operands, of which one may be in memory: the right, or if they can change places, either.
    #[inline]
    fn pair(&mut self, left: Value, right: Value, can_swap: bool) {
        let (first, second) = if can_swap && !self.is_load(right) { (right, left) } else { (left, right) };
        self.need(first);
        self.operand(second);
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) {
        use BinaryOp::*;
        match op {
            Add | Mul | And | Or | Xor | FAdd | FMul => self.pair(left, right, !right.is_constant()),
            Sub | FSub | FDiv => self.pair(left, right, false),
            _ => [left, right].into_iter().for_each(|operand| self.need(operand)),
        }
    }

    fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) {
        let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
        if is_equality && self.body.as_int(right) == Some(0) {
            self.condition(left);
        } else {
            self.pair(left, right, true);
        }
    }

    /// A value of which it only matters whether it is zero.
    #[inline]
    fn condition(&mut self, value: Value) {
        if self.is_load(value) {
            return self.operand(value);
        }
        self.wish_if(value, Wish::Condition, |walk, inst| match inst.op {
            Op::ICmp { left, .. } | Op::FCmp { left, .. } => is_native(walk.body.type_of(left)),
            Op::Cast { op: CastOp::ZExt | CastOp::SExt, operand } => {
                is_native(inst.ty) && Class::of(walk.body.type_of(operand)) == Class::Integer
            }
            Op::Binary { op: BinaryOp::Xor, right, .. } => right == Value::TRUE,
            Op::Binary { op: BinaryOp::And, .. } => is_native(inst.ty),
            _ => false,
        });
    }

    fn cast(&mut self, inst: InstId, op: CastOp, operand: Value) {
        let from = self.body.type_of(operand);
        match op {
            _ if Class::of(from) == Class::Memory => self.visit_other(inst),
            CastOp::Trunc | CastOp::PtrToInt => self.alias(inst, operand),
            CastOp::IntToPtr if from == Ty::I64 => self.alias(inst, operand),
            CastOp::ZExt if from == Ty::I1 => self.condition(operand),
            _ => self.operand(operand),
        }
    }

    /// Lets `inst` share the location of `source`. Only the first of a chain does, so that following one is quick.
    fn alias(&mut self, inst: InstId, source: Value) {
        let is_no_op = |inst: InstId| {
            matches!(self.body[inst].op, Op::Cast { op: CastOp::Trunc | CastOp::PtrToInt | CastOp::IntToPtr, .. })
        };
        if !source.as_inst().is_some_and(is_no_op) {
            self.locations[inst.index()] = Location::Alias(source);
            self.notes[inst.index()].is_emitted = false;
        }
        self.need(source);
    }

    /// Tries to make a store change memory in place.
    #[inline]
    fn update(&mut self, value: Value, address: Value, before: &[InstId]) -> bool {
        let Some(update) = value.as_inst().filter(|&update| is_native(self.body[update].ty)) else { return false };
        let Some((load, other)) = updated_with(self.body, update, address) else { return false };
        let nearby = before.iter().rev().take(UPDATE_REACH);
        let is_unchanged = nearby.take_while(|&&inst| !writes_memory(&self.body[inst].op)).any(|&inst| inst == load);
        if is_unchanged {
            self.wish(update, Wish::Update);
            self.need(other);
        }
        is_unchanged
    }

    #[inline(never)]
    fn call(&mut self, inst: InstId, callee: Value, signature: SignatureId, arguments: ListId) {
        let arguments = self.body.list(arguments);
        match self.function.intrinsic(callee) {
            None => self.frame.make_room_for_call(self.function.module, callee, signature),
            Some(intrinsic @ (Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset))
                if inline_length(self.body, intrinsic, arguments).is_some() => {}
            Some(_) => return self.visit_other(inst),
        }
        self.need(callee);
        arguments.iter().for_each(|&argument| self.pointer(argument));
    }
}
