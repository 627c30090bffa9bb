//! Finds the static variables whose address is never let out, so that only their names reach them.
//!
//! ```text
//! @table = internal global [2 x i32] [i32 3, i32 5]     =>      @table = internal constant [2 x i32] [i32 3, i32 5]
//! ```
//!
//! No store through a pointer changes such a variable, which alias analysis is told. One that nothing writes becomes
//! constant, so that `instcombine` folds its loads. A volatile or atomic access counts as letting the address out.
//! Linear time.

use crate::ir::*;
use crate::opt::analysis::effects::{Facts, Program};
use crate::opt::analysis::pointers::{Roots, Usage};
use crate::opt::analysis::uses::{for_each_global_in, for_each_reference};

/// A larger variable that is all zeros stays writable, as it then takes no room in the file.
const MAX_CONSTANT_ZEROS: u64 = 4096;

pub fn run(module: &mut Module, facts: &mut [Facts]) {
    let is_candidate = |global: &Global| {
        let is_private = global.is_local() && !global.used && global.section.is_none();
        is_private && global.as_variable().is_some_and(|variable| !variable.constant)
    };
    if !module.emitted.iter().any(|&global| is_candidate(&module[global])) {
        return;
    }
    let usages = find_usages(Program { module, facts });
    for &id in &module.emitted {
        let (global, usage) = (&mut module.globals[id.index()], usages[id.index()]);
        facts[id.index()].is_unaliased = is_candidate(global) && usage != Usage::Escape;
        if let GlobalKind::Variable(variable) = &mut global.kind
            && facts[id.index()].is_unaliased
            && usage == Usage::Read
        {
            let is_zeros = matches!(variable.initializer, Some(Constant::Zero(_)));
            variable.constant = !is_zeros || module.types.size(variable.ty) <= MAX_CONSTANT_ZEROS;
        }
    }
}

/// By global: the most that is done with it.
fn find_usages(program: Program) -> Vec<Usage> {
    let module = program.module;
    let mut usages = vec![Usage::Read; module.globals.len()];
    let mut note = |global: GlobalId, usage: Usage| usages[global.index()] = usages[global.index()].max(usage);
    for &user in &module.emitted {
        let Some(body) = module.body_of(user) else {
            for_each_reference(module, user, |global| note(global, Usage::Escape));
            continue;
        };
        Roots::of(body).for_each_usage(body, program, |root, usage| {
            root.as_global().inspect(|&global| note(global, usage));
        });
        for constant in body.constants().filter(|constant| constant.as_address().is_none()) {
            for_each_global_in(constant, &mut |global| note(global, Usage::Escape));
        }
    }
    usages
}
