//! Folding and register allocation in one backward pass, for `-O0`.
//!
//! Going backwards, a value is first met at its last use. If that user can fold it, it does, whatever others may want.
//! Otherwise the value takes a free register there, and gives it back at its definition.
//!
//! A slot is right wherever a value is read, and no code has been written yet. So every change of mind is settled by
//! giving the value a slot: when a call or the top of the block comes before its definition, or when an earlier user
//! needs what a later one folded. Meeting uses first also lets an argument be computed straight into its register.

use crate::ir::{BlockId, InstId, Op, Value};
use crate::x86_64::machine::{Reg, RegSet};
use crate::x86_64::plan::folding::{MAX_DEPTH, Strategy, Walk, Wish, writes_memory};
use crate::x86_64::plan::{Class, Edges, Emitted, Function, Location, Plan};

/// Shifts and divisions destroy these, so they are taken last.
const CONTESTED: RegSet = RegSet::of(&[Reg::Rcx, Reg::Rdx]);

/// As many as there are registers for arguments.
const ARRIVALS: usize = 14;

#[derive(Default)]
struct Quick {
    /// The registers that hold a value at this point, and the value in each.
    held: RegSet,
    holders: [u32; 32],
    destroyed: RegSet,
    /// The register in which each of the first parameters arrives.
    arrivals: [Option<Reg>; ARRIVALS],
    /// What the next operand is offered: the result's register, as most instructions overwrite their first operand.
    hint: Option<Reg>,
    /// How many instructions the current one has folded.
    depth: u8,
    /// How many values have been given a place, and have yet to be met at their definitions.
    open: usize,
}

pub fn run(function: Function, plan: &mut Plan) {
    plan.edges.collect(function.body, &plan.order.blocks, |_| true);
    // A definition that comes after its use in the order of blocks has been dropped by the time that it is needed.
    if !attempt(function, plan, &[]) {
        attempt(function, plan, &used_in_other_blocks(function, &plan.order.blocks));
    }
}

/// Returns whether every value that is read has code. Those that are `pinned` have a slot from the start.
fn attempt(function: Function, plan: &mut Plan, pinned: &[Value]) -> bool {
    plan.reset(function);
    let Plan { order, frame, edges, locations, emitted, touched, .. } = plan;
    let mut state = Quick::default();
    state.arrivals.iter_mut().zip(function.parameter_registers()).for_each(|(arrival, reg)| *arrival = reg);
    let mut walk = Walk { function, insts: &function.body.insts, locations, frame, above: &[], state };
    // A debugger reads the address of a local from the same place throughout the function.
    let locals = function.body.debug.iter().flat_map(|subprogram| &subprogram.locals);
    locals.map(|local| local.address).chain(pinned.iter().copied()).for_each(|value| walk.pin(value));
    for &block in order.blocks.iter().rev() {
        walk.block(block, edges, emitted);
    }
    *touched = walk.state.destroyed;
    let parameters = &walk.locations[walk.insts.len()..];
    walk.state.open == parameters.iter().filter(|it| matches!(it, Location::Register(_) | Location::Slot(_))).count()
}

#[cold]
fn used_in_other_blocks(function: Function, blocks: &[BlockId]) -> Vec<Value> {
    let body = function.body;
    let (mut homes, mut values) = (vec![None; body.insts.len()], Vec::new());
    for &block in blocks {
        for &inst in body.insts_of(block) {
            let is_phi = matches!(body[inst].op, Op::Phi { .. });
            body.for_each_operand(inst, |operand| {
                let is_elsewhere = operand.as_inst().is_some_and(|used| is_phi || homes[used.index()] != Some(block));
                values.extend(is_elsewhere.then_some(operand));
            });
            homes[inst.index()] = Some(block);
        }
    }
    values
}

impl Walk<'_, Quick> {
    fn pin(&mut self, value: Value) {
        if let Some(index) = self.function.index(value).filter(|&index| self.locations[index] == Location::Unused) {
            self.state.open += 1;
            self.spill(index);
        }
    }

    #[inline]
    fn block(&mut self, block: BlockId, edges: &Edges, emitted: &mut Emitted) {
        for copy in edges.leaving(block) {
            self.state.hint = None;
            self.need(copy.source);
        }
        let mut above = self.function.body.insts_of(block);
        while let Some(&inst) = above.split_off_last() {
            if self.define(inst) {
                (self.above, self.state.depth) = (above, 0);
                if self.visit(inst) {
                    emitted.prepend(inst);
                }
            }
        }
        emitted.close(block);
        // What is held at the top of the entry block are parameters.
        if !self.state.held.is_empty() && block != self.function.body.entry() {
            self.evict(self.state.held);
        }
    }

    /// Ends the life of an instruction's value. Returns whether the instruction is to be computed here.
    #[inline(always)]
    fn define(&mut self, inst: InstId) -> bool {
        self.state.hint = None;
        match self.locations[inst.index()] {
            Location::Register(reg) => (self.state.held, self.state.hint) = (self.state.held - reg, Some(reg)),
            Location::Unused => return self.is_kept_for_its_effect(inst),
            Location::Slot(_) => {}
            _ => return false,
        }
        self.state.open -= 1;
        true
    }

    #[inline(always)]
    fn is_kept_for_its_effect(&mut self, inst: InstId) -> bool {
        let definition = &self.insts[inst.index()];
        let has_effect = writes_memory(&definition.op) || definition.op.is_terminator();
        if has_effect && self.always_writes_result(definition) {
            self.spill(inst.index());
        }
        has_effect
    }

    #[inline(always)]
    fn assign(&mut self, index: usize, class: Class, hint: Option<Reg>) {
        let free = (class.registers() & RegSet::CALLER_SAVED) - self.state.held;
        self.state.open += 1;
        match hint.filter(|&reg| free.contains(reg)).or_else(|| (free - CONTESTED).first()).or_else(|| free.first()) {
            Some(reg) => {
                self.state.held |= reg;
                self.state.holders[reg as usize] = index as u32;
                self.locations[index] = Location::Register(reg);
            }
            None => self.spill(index),
        }
    }

    /// A parameter, or a value that has been met before.
    #[inline(never)]
    fn need_again(&mut self, index: usize) {
        match self.locations[index] {
            Location::Unused => {
                let arrival = self.state.arrivals.get(index - self.insts.len()).copied().flatten();
                self.assign(index, Class::of(self.function.type_at(index)), arrival);
            }
            Location::Folded => {
                self.state.open += 1;
                self.spill(index);
            }
            // The definition has been passed already: it comes later in the order of blocks.
            Location::Register(reg)
                if !self.state.held.contains(reg) || self.state.holders[reg as usize] != index as u32 =>
            {
                self.spill(index)
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn evict(&mut self, regs: RegSet) {
        for reg in regs.iter() {
            self.spill(self.state.holders[reg as usize] as usize);
        }
        self.state.held = self.state.held - regs;
    }

    #[inline(never)]
    fn spill(&mut self, index: usize) {
        self.locations[index] = Location::Slot(self.frame.new_slot(self.function, index));
    }
}

impl Strategy for Walk<'_, Quick> {
    #[inline(always)]
    fn need(&mut self, value: Value) {
        match value.as_inst().map(InstId::index) {
            Some(index) if matches!(self.locations[index], Location::Unused) => {
                self.assign(index, Class::of(self.insts[index].ty), self.state.hint);
            }
            _ => self.function.index(value).into_iter().for_each(|index| self.need_again(index)),
        }
    }

    #[inline(always)]
    fn wish(&mut self, inst: InstId, wish: Wish) -> bool {
        let is_free = match self.locations[inst.index()] {
            Location::Unused => true,
            Location::Folded => wish != Wish::Update,
            _ => false,
        };
        let is_granted = is_free && self.state.depth < MAX_DEPTH && (wish != Wish::Operand || self.is_fresh(inst));
        if is_granted {
            self.locations[inst.index()] = Location::Folded;
            self.state.depth += 1;
        } else {
            self.need(inst.into());
        }
        is_granted
    }

    #[inline]
    fn begin_argument(&mut self, register: Option<Reg>) {
        (self.state.hint, self.state.depth) = (register, 0);
    }

    #[inline]
    fn destroy(&mut self, regs: RegSet) {
        self.state.destroyed |= regs;
        if !(self.state.held & regs).is_empty() {
            self.evict(self.state.held & regs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::*;
    use crate::target::Target;

    /// Lowering seldom makes such an order, but moving cold blocks to the end can.
    #[test]
    fn a_definition_below_its_use_has_code() {
        let mut body = Body::default();
        body.parameters.push((Ty::I32, Name::NONE));
        let [entry, user, definer] = [(); 3].map(|()| body.create_block(Name::NONE));
        body.layout = vec![entry, user, definer];
        let double = Op::plain_binary(BinaryOp::Add, Value::parameter(0), Value::parameter(0));
        let sum = body.create(double, Ty::I32, Origin::NONE);
        let ends = [Op::Br { target: definer }, Op::Ret { value: Some(sum.into()) }, Op::Br { target: user }];
        let ends = ends.map(|op| body.create(op, Ty::VOID, Origin::NONE));
        body.set_insts(entry, &ends[..1]);
        body.set_insts(user, &ends[1..2]);
        body.set_insts(definer, &[sum, ends[2]]);

        let (module, int) =
            (Module::new(Vec::new(), Target::X86_64, CodeOptions::default()), Parameter::direct(Ty::I32));
        let signature = &Signature { result: int, parameters: [int].into(), variadic_after: None };
        let (function, mut plan) = (
            super::Function { module: &module, globals: &[], id: GlobalId(0), signature, body: &body },
            Plan::default(),
        );
        plan.begin(function, false);
        run(function, &mut plan);
        assert_eq!(plan.emitted.of(definer).collect::<Vec<_>>(), [sum, ends[2]]);
        assert!(matches!(plan.locations[sum.index()], Location::Slot(_)));
    }
}
