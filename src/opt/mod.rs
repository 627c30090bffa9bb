//! The optimiser: IR in, IR with the same meaning out.
//!
//! `pipeline` says which passes run and in what order, and `manager` runs them. The `passes` ask their questions of
//! `analysis` and make their changes with `rewrite`.

mod analysis;
mod manager;
mod passes;
mod pipeline;
mod rewrite;

pub use passes::{Pass, UnknownPass};

use crate::ir::verify::{VerifyError, verify_module};
use crate::ir::{Body, GlobalId, Module};
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub pipeline: Pipeline,
    /// `--verify-each`: check the IR before the first pass and after every one.
    pub verify_each: bool,
    /// `-ftime-report`: fill in [`Report::times`].
    pub time_passes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Pipeline {
    /// `-O0`: only what `always_inline` demands.
    #[default]
    Required,
    /// `-O0` for machine code: the same, but a static function is called if the program cannot tell the difference.
    Observable,
    /// `-O1`, and every other level.
    Full,
    /// `--passes=mem2reg,dce`: these and no others.
    Chosen(Vec<Pass>),
}

/// One pass has run on one function.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub pass: Pass,
    /// For its globals and types. Its bodies may be out on loan.
    pub module: &'a Module,
    pub function: GlobalId,
    /// The function as the pass left it, or `None` if the pass deleted it.
    pub body: Option<&'a Body>,
    pub changed: bool,
}

/// Is shown every step, in an order that is the same on each run. Being watched keeps the optimiser on one thread.
pub type Observer<'a> = &'a mut dyn FnMut(Step);

#[derive(Debug, Default)]
pub struct Report {
    /// The time in each pass that ran, summed over threads, in the order of [`Pass::ALL`].
    pub times: Vec<(Pass, Duration)>,
}

/// What `--verify-each` found. It is the compiler's fault, never the program's.
#[derive(Debug, thiserror::Error)]
#[error("{source} ({})", after.map_or("before any pass".into(), |pass| format!("after pass '{pass}'")))]
pub struct BrokenIr {
    pub after: Option<Pass>,
    pub source: VerifyError,
}

pub fn run(module: &mut Module, options: &Options, observer: Option<Observer>) -> Result<Report, BrokenIr> {
    if options.verify_each {
        verify_module(module).map_err(|source| BrokenIr { after: None, source })?;
    }
    let mut manager = manager::Manager::new(module, options, observer);
    pipeline::run(&mut manager, &options.pipeline)?;
    Ok(manager.report())
}
