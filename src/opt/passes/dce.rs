//! Dead code elimination: drops instructions that no effect depends on.
//!
//! ```text
//! %1 = mul i32 %0, 3    =>    ret i32 %0
//! ret i32 %0
//! ```
//!
//! Marks from the effects (stores, calls, volatile and atomic accesses, terminators) back through their operands,
//! then sweeps. Counting uses would miss a loop counter that feeds only itself.
//!
//! Keeps every block and edge, so a loop that never ends still never ends. Linear time, on a worklist.

use crate::ir::*;
use crate::opt::analysis::effects::Program;

pub fn run(body: &mut Body, program: Program) -> bool {
    let is_live = mark(body, program);
    let mut changed = false;
    body.retain_placed(|body, inst| {
        if !is_live[inst.index()] {
            body[inst].op = Op::Removed;
            changed = true;
        }
        is_live[inst.index()]
    });
    changed
}

fn mark(body: &Body, program: Program) -> Vec<bool> {
    let mut is_live = vec![false; body.insts.len()];
    let mut worklist = Vec::with_capacity(body.insts.len());
    body.placed_insts().for_each(|inst| {
        if program.has_effect(body[inst].op) {
            is_live[inst.index()] = true;
            worklist.push(inst);
        }
    });
    while let Some(inst) = worklist.pop() {
        body.for_each_operand(inst, |operand| {
            if let Some(used) = operand.as_inst()
                && !std::mem::replace(&mut is_live[used.index()], true)
            {
                worklist.push(used);
            }
        });
    }
    is_live
}
