//! Finds the functions that write no memory but their own locals, and those that read none either.
//!
//! ```text
//! %0 = load i32, ptr @total
//! %call = call i32 @length(ptr %list)       ; only reads, so `gvn` can reuse %0 after it
//! ```
//!
//! Takes callees first; a call that closes a cycle may do anything. The findings are kept for other passes, and the
//! IR does not change. Nothing is assumed of a definition that another may replace. Linear time.

use crate::ir::*;
use crate::opt::analysis::call_graph::CallGraph;
use crate::opt::analysis::effects::{Facts, Memory, Program, is_exact};
use crate::opt::analysis::pointers::split_offset;

/// Functions of the standard library that only read memory. They do not set `errno`.
const READERS: [&[u8]; 10] =
    [b"memchr", b"memcmp", b"strchr", b"strcmp", b"strcspn", b"strlen", b"strncmp", b"strrchr", b"strspn", b"strstr"];

pub fn run(module: &mut Module, facts: &mut [Facts]) {
    for &global in &module.emitted {
        if !module.options.no_builtins && !module[global].is_definition() && READERS.contains(&&*module[global].name) {
            facts[global.index()].memory = Memory::Read;
        }
    }
    // Most functions show within a few instructions that they write, and need no place in the graph.
    let writes = |body: &Body| {
        body.placed_insts()
            .any(|inst| matches!(body[inst].op, Op::Store { .. }) && !is_local_access(body, module, inst))
    };
    let mut is_hopeful = vec![false; module.globals.len()];
    let hopeful: Vec<_> =
        module.definitions().filter(|(_, body)| !writes(body)).map(|(function, _)| function).collect();
    hopeful.iter().for_each(|function| is_hopeful[function.index()] = true);
    for function in CallGraph::of(module, &hopeful, |callee| is_hopeful[callee.index()]).bottom_up {
        if let Some(body) = module.body_of(function).filter(|_| is_exact(&module[function])) {
            facts[function.index()].memory = memory_of(body, Program { module, facts });
        }
    }
}

fn memory_of(body: &Body, program: Program) -> Memory {
    let shared = body.placed_insts().filter(|&inst| !is_local_access(body, program.module, inst));
    shared.map(|inst| program.memory(body[inst].op)).max().unwrap_or(Memory::Untouched)
}

fn is_local_access(body: &Body, module: &Module, inst: InstId) -> bool {
    let (Op::Load { address, access } | Op::Store { address, access, .. }) = body[inst].op else { return false };
    access.is_plain()
        && body.op_of(split_offset(body, &module.types, address).0).is_some_and(|base| base.is_fixed_slot())
}
