//! Register allocation in one backward pass, for `-O0`.
//!
//! Going backwards, a value is first met at its last use, where it takes a free register, and gives it back at its
//! definition. If a call or the top of the block comes first, the value gets a slot instead. No code has been written
//! yet, so that change of mind costs nothing. Meeting uses first also lets an argument be computed straight into
//! its register.

use crate::ir::{BlockId, InstId, Op, Value};
use crate::x86_64::machine::{Reg, RegSet};
use crate::x86_64::plan::{Class, Edges, Folding, Frame, Function, Location, Plan, clobbers};

/// Shifts and divisions destroy these, so they are taken last.
const CONTESTED: RegSet = RegSet::of(&[Reg::Rcx, Reg::Rdx]);

struct Quick<'a> {
    function: Function<'a>,
    locations: &'a mut [Location],
    frame: &'a mut Frame,
    /// The registers that hold a value at this point, and the value in each.
    held: RegSet,
    holders: [u32; 32],
    destroyed: RegSet,
    /// The register in which each of the first parameters arrives.
    arrivals: [Option<Reg>; 14],
}

pub fn run(function: Function, plan: &mut Plan) {
    let Plan { order, frame, edges, locations, folding, .. } = plan;
    let mut arrivals = [None; 14];
    for (parameter, reg) in function.parameter_registers() {
        if let Some(arrival) = parameter.as_parameter().and_then(|number| arrivals.get_mut(number as usize)) {
            *arrival = Some(reg);
        }
    }
    let mut quick =
        Quick { function, locations, frame, held: RegSet::EMPTY, holders: [0; 32], destroyed: RegSet::EMPTY, arrivals };
    quick.pin_debugged_locals();
    for &block in order.blocks.iter().rev() {
        quick.block(block, edges, folding);
    }
    plan.touched |= quick.destroyed;
}

impl Quick<'_> {
    /// A debugger reads the address of a local from the same place throughout the function.
    fn pin_debugged_locals(&mut self) {
        for local in self.function.body.debug.iter().flat_map(|subprogram| &subprogram.locals) {
            let index = self.function.index(local.address);
            if let Some(index) = index.filter(|&index| self.locations.get(index) == Some(&Location::Pending)) {
                self.spill(index);
            }
        }
    }

    fn block(&mut self, block: BlockId, edges: &Edges, folding: &Folding) {
        let function = self.function;
        edges.leaving(block).iter().for_each(|copy| self.read(copy.source, None));
        for &inst in function.body.insts_of(block).iter().rev() {
            if folding.is_emitted(inst) {
                self.instruction(inst);
            } else if edges.any_enter(block) && matches!(function.body[inst].op, Op::Phi { .. }) {
                self.define(inst.index());
            }
        }
        if block == function.body.entry() {
            (function.body.insts.len()..function.value_count()).for_each(|parameter| _ = self.define(parameter));
        }
        self.evict(self.held);
    }

    /// Operands are offered the result's register, as most instructions overwrite their first.
    #[inline(always)]
    fn instruction(&mut self, inst: InstId) {
        match self.function.body[inst].op {
            Op::Load { address, access } if access.atomic.is_none() => {
                let result = self.define(inst.index());
                self.read(address, result);
            }
            Op::Store { value, address, access } if access.atomic.is_none() => {
                self.read(value, None);
                self.read(address, None);
            }
            Op::Br { .. } => {}
            Op::CondBr { condition, .. } => self.read(condition, None),
            _ => self.other_instruction(inst),
        }
    }

    fn other_instruction(&mut self, inst: InstId) {
        let function = self.function;
        let result = self.define(inst.index());
        let destroyed = clobbers(function, inst);
        self.destroyed |= destroyed;
        self.evict(destroyed);
        match function.body[inst].op {
            Op::Call { signature, arguments, .. } => {
                function.argument_registers(signature, arguments).for_each(|(value, reg)| self.read(value, Some(reg)));
            }
            Op::Ret { .. } => function.result_pointer().into_iter().for_each(|pointer| self.read(pointer, None)),
            _ => {}
        }
        self.read_operands(inst, result);
    }

    fn read_operands(&mut self, inst: InstId, hint: Option<Reg>) {
        self.function.body.for_each_operand(inst, |operand| self.read(operand, hint));
    }

    /// Ends the life of a value, and returns the register that this frees.
    #[inline]
    fn define(&mut self, index: usize) -> Option<Reg> {
        match self.locations[index] {
            Location::Register(reg) => {
                self.held = self.held - reg;
                return Some(reg);
            }
            Location::Pending => self.spill(index),
            _ => {}
        }
        None
    }

    #[inline(always)]
    fn read(&mut self, value: Value, hint: Option<Reg>) {
        let Some(index) = self.function.index(value) else { return };
        match self.locations[index] {
            Location::Pending => self.assign(index, hint),
            Location::Folded => self.read_operands(InstId::new(index), hint),
            Location::Frame(_) => {}
            _ => self.read_again(index, hint),
        }
    }

    fn read_again(&mut self, index: usize, hint: Option<Reg>) {
        match self.locations[index] {
            Location::Alias(original) => self.read(original, hint),
            // The definition has been passed already: it comes later in the order of blocks.
            Location::Register(reg) if !self.held.contains(reg) || self.holders[reg as usize] != index as u32 => {
                self.spill(index);
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn assign(&mut self, index: usize, mut hint: Option<Reg>) {
        let function = self.function;
        if index >= function.body.insts.len() {
            hint = self.arrivals.get(index - function.body.insts.len()).copied().flatten();
        }
        let free = (Class::of(function.type_at(index)).registers() & RegSet::CALLER_SAVED) - self.held;
        match hint.filter(|&reg| free.contains(reg)).or_else(|| (free - CONTESTED).first()).or_else(|| free.first()) {
            Some(reg) => {
                self.held |= reg;
                self.holders[reg as usize] = index as u32;
                self.locations[index] = Location::Register(reg);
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
        self.locations[index] = Location::Slot(self.frame.new_slot(self.function, index));
    }
}
