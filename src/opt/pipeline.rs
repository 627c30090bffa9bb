//! Which passes run, and in what order.
//!
//! ```text
//! every function:    into SSA form, and tidied if it is small
//! the module:        globalopt
//! callees first:     inline, and tidy what is still small
//! the module:        globaldce, function-attrs
//! every function:    tidying, redundancy, loops, dead stores
//! the module:        globaldce
//! ```

use super::Pass::{self, *};
use super::Pipeline;
use super::analysis::frames::can_tell_calls_from_copies;
use super::manager::{Manager, Outcome, Task};
use super::passes::inline::{Inliner, Policy, is_worth_weighing};
use super::passes::{function_attrs, globaldce, globalopt, sccp};
use crate::ir::{GlobalId, Module};

/// What puts code into a form whose size means something, and that later passes recognise.
const TIDYING: &[Pass] = &[Sroa, InstCombine, SimplifyCfg, TailCallElim];

/// Unrolling a loop can leave the one around it with a single block.
const UNROLLING_ROUNDS: usize = 2;

pub fn run(manager: &mut Manager, pipeline: &Pipeline) -> Outcome {
    match pipeline {
        Pipeline::Required | Pipeline::Observable => {
            let mut users = std::mem::take(&mut manager.module.always_inline_users);
            users.sort_unstable();
            users.dedup();
            let may_call = *pipeline == Pipeline::Observable
                && !users.is_empty()
                && !can_tell_calls_from_copies(manager.module, &users);
            always_inline(manager, if may_call { Policy::External } else { Policy::Required }, &users)?;
            if may_call {
                rename_uninlined(manager.module);
            }
            Ok(())
        }
        Pipeline::Full => run_full(manager),
        Pipeline::Chosen(passes) => {
            manager.find_reentered();
            passes.iter().try_for_each(|&pass| run_alone(manager, pass))?;
            manager.on_every_function(|task| task.compact())
        }
    }
}

fn run_full(manager: &mut Manager) -> Outcome {
    manager.find_reentered();
    manager.on_every_function(|task| {
        task.run(&[Mem2Reg, LowerExpect]);
        tidy_for_callers(task);
        task.compact();
    })?;
    run_alone(manager, GlobalOpt)?;
    inline(manager, Policy::Profitable, &manager.module.emitted.clone(), tidy_for_callers)?;
    run_alone(manager, GlobalDce)?;
    run_alone(manager, FunctionAttrs)?;
    manager.on_every_function(optimize_function)?;
    run_alone(manager, GlobalDce)
}

/// A function that may be copied into many callers is tidied first. Any other waits, to be tidied only once.
fn tidy_for_callers(task: &mut Task) {
    if is_worth_weighing(&task.program.module[task.function], task.body) {
        task.run(TIDYING);
    }
}

fn optimize_function(task: &mut Task) {
    task.run(TIDYING);
    task.apply(Sccp, |body, flow, program| sccp::may_pay(body, flow) && sccp::run(body, program.module));
    task.run(&[LoopRotate, Gvn, Licm, Dse, InstCombine, SimplifyCfg]);
    for _ in 0..UNROLLING_ROUNDS {
        if task.run(&[LoopUnroll]) {
            task.run(&[InstCombine, SimplifyCfg, Sroa, Gvn, Dse, InstCombine]);
        }
    }
    task.run(&[IndVars, CodeGenPrepare, Dce]);
    task.compact();
}

fn run_alone(manager: &mut Manager, pass: Pass) -> Outcome {
    match pass {
        AlwaysInline => always_inline(manager, Policy::Required, &manager.module.emitted.clone())?,
        Inline => inline(manager, Policy::Profitable, &manager.module.emitted.clone(), |_| {})?,
        GlobalOpt => manager.on_module(pass, globalopt::run),
        FunctionAttrs => manager.on_module(pass, function_attrs::run),
        GlobalDce => manager.on_module(pass, |module, _| globaldce::run(module)),
        _ => manager.on_every_function(|task| _ = task.run(&[pass]))?,
    }
    Ok(())
}

fn always_inline(manager: &mut Manager, policy: Policy, users: &[GlobalId]) -> Outcome {
    let module = &*manager.module;
    if !users.is_empty() && module.emitted.iter().any(|&global| policy.allows(&module[global])) {
        inline(manager, policy, users, |_| {})?;
        manager.on_module(AlwaysInline, |module, _| globaldce::drop_inlined(module, users));
    }
    Ok(())
}

/// A function that is always inlined has no symbol, so programs give its name to other things: the C library's
/// `memcpy`, which the back end calls, or a label in assembly. One that is called instead must keep out of their way.
fn rename_uninlined(module: &mut Module) {
    for global in module.globals.iter_mut().filter(|it| it.is_local() && !it.used && Policy::Required.allows(it)) {
        global.name.extend_from_slice(b"..inline");
    }
}

/// Inlines into `users`, callees first. `afterwards` gets each function that changes, before its callers weigh it.
fn inline(manager: &mut Manager, policy: Policy, users: &[GlobalId], afterwards: fn(&mut Task)) -> Outcome {
    let pass = if policy == Policy::Profitable { Inline } else { AlwaysInline };
    let (mut inliner, batches) = Inliner::plan(manager.module, policy, users);
    for batch in batches.iter() {
        manager.on_functions(batch, |task| {
            let caller = task.function;
            if task.apply(pass, |body, flow, program| inliner.run(caller, body, flow, program)) {
                afterwards(task);
            }
        })?;
        inliner.admit(manager.module, batch);
    }
    Ok(())
}
