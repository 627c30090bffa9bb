//! `--filter`: choosing one function of a module.

use crate::diagnostics::suggest;
use crate::ir::{Body, GlobalId, Module};

#[derive(Debug, thiserror::Error)]
pub enum UnknownFunction {
    #[error("--filter: there is no function '{name}'; did you mean '{suggestion}'?")]
    Misspelled { name: String, suggestion: String },
    #[error("--filter: no function '{0}' is defined")]
    Undefined(String),
    #[error("--filter: there is no code for '{0}': it is not defined, or it is static and was unused or inlined")]
    NotEmitted(String),
}

impl UnknownFunction {
    /// `otherwise` makes the error for a name that is like none of the `known`.
    pub(super) fn new(name: &str, known: impl Iterator<Item = String>, otherwise: fn(String) -> Self) -> Self {
        match suggest::closest(name, known) {
            Some(suggestion) => UnknownFunction::Misspelled { name: name.into(), suggestion },
            None => otherwise(name.into()),
        }
    }
}

pub type Functions<'a> = Vec<(GlobalId, &'a Body)>;

/// The definitions that a view shows: all, or the one that `filter` names.
pub fn chosen_functions<'a>(module: &'a Module, filter: Option<&str>) -> Result<Functions<'a>, UnknownFunction> {
    let Some(name) = filter else { return Ok(module.definitions().collect()) };
    let found = module.definitions().find(|&(id, _)| *module[id].name == *name.as_bytes());
    let known = module.definitions().map(|(id, _)| String::from_utf8_lossy(&module[id].name).into_owned());
    found.map(|function| vec![function]).ok_or_else(|| UnknownFunction::new(name, known, UnknownFunction::NotEmitted))
}

/// Leaves only `function` to be printed. The text then refers to what it does not declare, so it is only for reading.
pub fn narrow_module(module: &mut Module, function: &str) -> Result<(), UnknownFunction> {
    module.emitted = chosen_functions(module, Some(function))?.into_iter().map(|(id, _)| id).collect();
    module.assembly.clear();
    module.constructors.clear();
    module.destructors.clear();
    Ok(())
}
