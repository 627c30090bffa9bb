//! What code needs to know of a global: how to reach it, and what a call of it does.

use crate::ir::*;

/// A few bytes for each global stay in the cache, where the globals themselves do not.
#[derive(Clone, Copy, Default)]
pub struct GlobalFacts {
    pub intrinsic: Option<Intrinsic>,
    pub returns_twice: bool,
    /// Whether it is sure to be within reach of `%rip`. A weak one that nothing defines is at address zero.
    pub is_near: bool,
}

impl GlobalFacts {
    /// By global.
    pub fn of_all(module: &Module) -> Vec<GlobalFacts> {
        module.globals.iter().map(GlobalFacts::of).collect()
    }

    fn of(global: &Global) -> GlobalFacts {
        let function = global.as_function();
        GlobalFacts {
            intrinsic: function.and_then(|function| function.intrinsic),
            returns_twice: function.is_some_and(|it| it.attributes.contains(FunctionAttributes::RETURNS_TWICE)),
            is_near: (global.dso_local || global.is_local()) && global.linkage != Linkage::ExternWeak,
        }
    }
}

/// The cheapest way to a thread-local variable that its declaration and the kind of output allow.
/// Local-dynamic is a special case of general-dynamic, and is treated as that.
pub fn thread_model(module: &Module, variable: Value) -> Option<TlsModel> {
    let global = &module[variable.as_global()?];
    let declared = match global.kind {
        GlobalKind::Alias(target) => module[target].as_variable()?.thread_local?,
        _ => global.as_variable()?.thread_local?,
    };
    let is_executable = module.options.relocation != Relocation::Pic;
    Some(match declared {
        TlsModel::LocalExec => TlsModel::LocalExec,
        _ if is_executable && global.dso_local && global.is_definition() => TlsModel::LocalExec,
        TlsModel::InitialExec => TlsModel::InitialExec,
        _ if is_executable => TlsModel::InitialExec,
        _ => TlsModel::GeneralDynamic,
    })
}
