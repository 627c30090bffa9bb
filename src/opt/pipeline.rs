//! Which passes run, and in what order.
//!
//! ```text
//! every function:    into SSA form, and tidied, so that its size means something
//! the module:        globalopt
//! callees first:     inline, and tidy again
//! the module:        globaldce, function-attrs
//! every function:    redundancy, loops, dead stores
//! the module:        globaldce
//! ```

use super::Pass::{self, *};
use super::Pipeline;
use super::manager::{Manager, Outcome, Task};
use super::passes::inline::{Inliner, Policy};
use super::passes::{function_attrs, globaldce, globalopt};

/// Inlining can turn a call through a pointer into one by name, which the next round may inline.
const INLINING_ROUNDS: usize = 2;

/// Unrolling a loop can leave the one around it with a single block.
const UNROLLING_ROUNDS: usize = 2;

pub fn run(manager: &mut Manager, pipeline: &Pipeline) -> Outcome {
    match pipeline {
        Pipeline::Required => run_alone(manager, AlwaysInline),
        Pipeline::Full => run_full(manager),
        Pipeline::Chosen(passes) => {
            passes.iter().try_for_each(|&pass| run_alone(manager, pass))?;
            manager.on_every_function(|task| task.compact())
        }
    }
}

fn run_full(manager: &mut Manager) -> Outcome {
    manager.on_every_function(|task| {
        task.run(&[Mem2Reg, Sroa, LowerExpect, InstCombine, SimplifyCfg, TailCallElim]);
        task.compact();
    })?;
    run_alone(manager, GlobalOpt)?;
    inline(manager, Policy::Profitable, INLINING_ROUNDS, &[Sroa, InstCombine, SimplifyCfg])?;
    run_alone(manager, GlobalDce)?;
    run_alone(manager, FunctionAttrs)?;
    manager.on_every_function(optimize_function)?;
    run_alone(manager, GlobalDce)
}

fn optimize_function(task: &mut Task) {
    task.run(&[Sccp, Gvn, InstCombine, SimplifyCfg, Sroa]);
    if task.run(&[LoopRotate, Licm]) {
        task.run(&[InstCombine, SimplifyCfg]);
        for _ in 0..UNROLLING_ROUNDS {
            if task.run(&[LoopUnroll]) {
                task.run(&[InstCombine, SimplifyCfg, Sroa]);
            }
        }
        task.run(&[IndVars, Gvn]);
    }
    task.run(&[Dse, InstCombine, SimplifyCfg, CodeGenPrepare, Dce]);
    task.compact();
}

fn run_alone(manager: &mut Manager, pass: Pass) -> Outcome {
    match pass {
        AlwaysInline if !Policy::Required.has_work(manager.module) => {}
        AlwaysInline => {
            inline(manager, Policy::Required, 1, &[])?;
            manager.on_module(pass, |module, _| globaldce::drop_inlined(module));
        }
        Inline => inline(manager, Policy::Profitable, 1, &[])?,
        GlobalOpt => manager.on_module(pass, globalopt::run),
        FunctionAttrs => manager.on_module(pass, function_attrs::run),
        GlobalDce => manager.on_module(pass, |module, _| globaldce::run(module)),
        _ => manager.on_every_function(|task| _ = task.run(&[pass]))?,
    }
    Ok(())
}

/// Inlines, callees first. `tidying` runs on a function that has changed, before its callers weigh it.
fn inline(manager: &mut Manager, policy: Policy, rounds: usize, tidying: &[Pass]) -> Outcome {
    let pass = if policy == Policy::Required { AlwaysInline } else { Inline };
    let (mut inliner, batches) = Inliner::plan(manager.module, policy);
    for batch in batches.iter() {
        manager.on_functions(batch, |task| {
            let caller = task.function;
            for _ in 0..rounds {
                if !inliner.has_candidate(task.body) {
                    break;
                }
                if task.apply(pass, |body, flow, program| inliner.run(caller, body, flow, program)) {
                    task.run(tidying);
                }
            }
        })?;
        inliner.admit(manager.module, batch);
    }
    Ok(())
}
