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
use crate::opt::analysis::uses::for_each_reference;

pub fn run(module: &mut Module) {
    sweep(module, &[], |_| true);
}

/// Drops only `always_inline` functions, so that all else is left as it was lowered. Only `users` may mention them.
pub fn drop_inlined(module: &mut Module, users: &[GlobalId]) {
    let is_demanded = |function: &Function| function.attributes.contains(FunctionAttributes::ALWAYS_INLINE);
    sweep(module, users, |global| global.as_function().is_some_and(is_demanded));
}

/// Of the globals that `may_go` turns down, only `users` are searched.
fn sweep(module: &mut Module, users: &[GlobalId], may_go: impl Fn(&Global) -> bool) {
    let mut emitted = std::mem::take(&mut module.emitted);
    for &global in &emitted {
        if module[global].linkage == Linkage::AvailableExternally && may_go(&module[global]) {
            drop_body(module, global);
            module[global].linkage = Linkage::External;
        }
    }
    let is_visible = |global: &Global| global.used || global.is_definition() && !global.is_local();
    let visible = emitted.iter().copied().filter(|&global| is_visible(&module[global]));
    let roots = visible.chain(module.constructors.iter().chain(&module.destructors).map(|entry| entry.1));
    let mut is_live: Vec<_> = module.globals.iter().map(|global| !may_go(global)).collect();
    let mut worklist: Vec<_> = users.iter().copied().filter(|user| is_live[user.index()]).collect();
    let mut is_new = |global: GlobalId| !std::mem::replace(&mut is_live[global.index()], true);
    worklist.extend(roots.filter(|&root| is_new(root)));
    while let Some(global) = worklist.pop() {
        for_each_reference(module, global, |used| worklist.extend(is_new(used).then_some(used)));
    }
    emitted.retain(|&global| {
        if !is_live[global.index()] {
            drop_body(module, global);
        }
        is_live[global.index()]
    });
    module.emitted = emitted;
}

fn drop_body(module: &mut Module, global: GlobalId) {
    if let GlobalKind::Function(function) = &mut module[global].kind
        && let Some(index) = function.body.take()
    {
        module.bodies[index as usize] = Body::default();
    }
}
