//! Dead global elimination: drops the static functions and variables, and the declarations, that nothing refers to.
//!
//! ```text
//! define internal i32 @helper() { ... }       =>
//! define i32 @main() { ret i32 0 }                    define i32 @main() { ret i32 0 }
//! ```
//!
//! Marks from what other files can name, what is `used`, and constructors and destructors, and then sweeps. An inline
//! definition (C11 6.7.4p7) was there only to be inlined, and becomes a declaration. Linear time.

use crate::ir::*;
use crate::opt::analysis::effects::is_local;
use crate::opt::analysis::uses::for_each_reference;

pub fn run(module: &mut Module) {
    sweep(module, |_| true);
}

/// Drops only `always_inline` functions, so that all else is left as it was lowered.
pub fn drop_inlined(module: &mut Module) {
    sweep(module, |global| {
        global.as_function().is_some_and(|it| it.attributes.contains(FunctionAttributes::ALWAYS_INLINE))
    });
}

fn sweep(module: &mut Module, may_go: impl Fn(&Global) -> bool) {
    let mut emitted = std::mem::take(&mut module.emitted);
    for &global in &emitted {
        if module[global].linkage == Linkage::AvailableExternally && may_go(&module[global]) {
            drop_body(module, global);
            module[global].linkage = Linkage::External;
        }
    }
    let is_root = |global: &Global| global.used || global.is_definition() && !is_local(global) || !may_go(global);
    let roots = emitted.iter().copied().filter(|&global| is_root(&module[global]));
    let is_live = mark(module, roots.chain(module.constructors.iter().chain(&module.destructors).map(|it| it.1)));
    emitted.retain(|&global| {
        if !is_live[global.index()] {
            drop_body(module, global);
        }
        is_live[global.index()]
    });
    module.emitted = emitted;
}

fn mark(module: &Module, roots: impl Iterator<Item = GlobalId>) -> Vec<bool> {
    let mut is_live = vec![false; module.globals.len()];
    let mut is_new = |global: GlobalId| !std::mem::replace(&mut is_live[global.index()], true);
    let mut worklist: Vec<_> = roots.filter(|&root| is_new(root)).collect();
    while let Some(global) = worklist.pop() {
        for_each_reference(module, global, |used| worklist.extend(is_new(used).then_some(used)));
    }
    is_live
}

fn drop_body(module: &mut Module, global: GlobalId) {
    if let GlobalKind::Function(function) = &mut module[global].kind
        && let Some(index) = function.body.take()
    {
        module.bodies[index as usize] = Body::default();
    }
}
