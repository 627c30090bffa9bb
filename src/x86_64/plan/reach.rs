//! How code reaches a global: directly, through the global offset table, or from the thread pointer.

use crate::ir::{GlobalId, GlobalKind, Linkage, Module, Relocation, TlsModel, Value};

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

/// Whether a global is sure to be within reach of `%rip`. A weak one that nothing defines is at address zero.
#[inline]
pub fn is_near(module: &Module, global: GlobalId) -> bool {
    let global = &module[global];
    (global.dso_local || global.is_local()) && global.linkage != Linkage::ExternWeak
}
