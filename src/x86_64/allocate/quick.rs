//! Register allocation in one backward pass, for `-O0`.
//!
//! Going backwards, a value is first met at its last use, where it takes a free register, and gives it back at its
//! definition. If a call or the top of the block comes first, the value gets a slot instead. No code has been written
//! yet, so that change of mind costs nothing. Meeting uses first also lets an argument be computed straight into
//! its register.

use crate::ir::{BlockId, InstId, Op, Value};
use crate::x86_64::machine::{Reg, RegSet};
use crate::x86_64::plan::{Class, Function, Location, Plan, clobbers};

/// Shifts and divisions destroy these, so they are taken last.
const CONTESTED: RegSet = RegSet::of(&[Reg::Rcx, Reg::Rdx]);

struct Quick<'a> {
    function: Function<'a>,
    plan: &'a mut Plan,
    /// The registers that hold a value at this point, and the value in each.
    held: RegSet,
    holders: [u32; 32],
    inputs: Vec<usize>,
}

pub fn run(function: Function, plan: &mut Plan) {
    let mut quick = Quick { function, plan, held: RegSet::EMPTY, holders: [0; 32], inputs: Vec::new() };
    quick.pin_debugged_locals();
    for position in (0..quick.plan.order.blocks.len()).rev() {
        quick.block(quick.plan.order.blocks[position]);
    }
}

impl Quick<'_> {
    /// A debugger reads the address of a local from the same place throughout the function.
    fn pin_debugged_locals(&mut self) {
        for local in self.function.body.debug.iter().flat_map(|subprogram| &subprogram.locals) {
            let index = self.function.index(local.address);
            if let Some(index) = index.filter(|&index| self.plan.locations.get(index) == Some(&Location::Pending)) {
                self.spill(index);
            }
        }
    }

    fn block(&mut self, block: BlockId) {
        let function = self.function;
        for copy in self.plan.edges.leaving(block) {
            self.plan.for_each_input_of(function, copy.source, &mut |index| self.inputs.push(index));
        }
        for &inst in function.body.insts_of(block).iter().rev() {
            if self.plan.is_emitted(inst) {
                self.instruction(inst);
            } else if let Op::Phi { .. } = function.body[inst].op {
                self.define(inst.index());
            }
        }
        if block == function.body.entry() {
            (function.body.insts.len()..function.value_count()).for_each(|parameter| _ = self.define(parameter));
        }
        self.evict(self.held);
    }

    #[inline]
    fn instruction(&mut self, inst: InstId) {
        let function = self.function;
        let result = self.define(inst.index());
        let destroyed = clobbers(function, inst);
        if !destroyed.is_empty() {
            self.plan.touched |= destroyed;
            self.evict(destroyed);
            if let Op::Call { signature, arguments, .. } = function.body[inst].op {
                function.argument_registers(signature, arguments).for_each(|(value, reg)| self.prefer(value, reg));
            }
        }
        self.plan.for_each_input(function, inst, &mut |index| self.inputs.push(index));
        // The first operand is offered the result's register, as most instructions overwrite it.
        for position in 0..self.inputs.len() {
            self.read(self.inputs[position], result);
        }
        self.inputs.clear();
    }

    /// Ends the life of a value, and returns the register that this frees.
    #[inline]
    fn define(&mut self, index: usize) -> Option<Reg> {
        match self.plan.locations[index] {
            Location::Register(reg) => {
                self.held = self.held - reg;
                return Some(reg);
            }
            Location::Pending => self.spill(index),
            _ => {}
        }
        None
    }

    fn prefer(&mut self, value: Value, reg: Reg) {
        let holder = self.plan.holder(self.function, value);
        if let Some(index) = holder.filter(|&index| self.plan.locations[index] == Location::Pending) {
            self.read(index, Some(reg));
        }
    }

    #[inline]
    fn read(&mut self, index: usize, hint: Option<Reg>) {
        match self.plan.locations[index] {
            Location::Pending => self.assign(index, hint),
            // The definition has been passed already: it comes later in the order of blocks.
            Location::Register(reg) if !self.held.contains(reg) || self.holders[reg as usize] != index as u32 => {
                self.spill(index);
            }
            _ => {}
        }
    }

    #[inline]
    fn assign(&mut self, index: usize, mut hint: Option<Reg>) {
        let function = self.function;
        if index >= function.body.insts.len() {
            let parameter = function.value_at(index);
            hint = function.parameter_registers().take(14).find(|&(value, _)| value == parameter).map(|(_, reg)| reg);
        }
        let free = (Class::of(function.type_at(index)).registers() & RegSet::CALLER_SAVED) - self.held;
        match hint.filter(|&reg| free.contains(reg)).or_else(|| (free - CONTESTED).first()).or_else(|| free.first()) {
            Some(reg) => {
                self.held |= reg;
                self.holders[reg as usize] = index as u32;
                self.plan.locations[index] = Location::Register(reg);
            }
            None => self.spill(index),
        }
    }

    #[inline]
    fn evict(&mut self, regs: RegSet) {
        for reg in (self.held & regs).iter() {
            self.spill(self.holders[reg as usize] as usize);
        }
        self.held = self.held - regs;
    }

    fn spill(&mut self, index: usize) {
        self.plan.locations[index] = Location::Slot(self.plan.new_slot(self.function, index));
    }
}
