//! Runs passes: shares functions among threads, and times, verifies and shows each step.
//!
//! While a batch of functions is being changed their bodies are out of the module, and all else is read-only. So what
//! a function becomes does not depend on which thread has it, or when.

use super::analysis::effects::{Facts, Program, calls_setjmp, returns_twice};
use super::passes::*;
use super::rewrite::{Flow, compact};
use super::{BrokenIr, Observer, Options, Report, Step};
use crate::ir::verify::verify_function;
use crate::ir::{Body, GlobalId, Module, parallel};
use std::time::{Duration, Instant};

pub type Outcome = Result<(), BrokenIr>;

pub struct Manager<'a, 'o> {
    pub module: &'a mut Module,
    /// By global. Brought up to length before use, as a pass may declare more.
    facts: Vec<Facts>,
    options: &'a Options,
    observer: Option<Observer<'o>>,
    times: Times,
}

/// By pass, for those that ran while being timed.
#[derive(Default)]
struct Times([Option<Duration>; Pass::ALL.len()]);

impl Times {
    #[inline]
    fn measure<T>(&mut self, options: &Options, pass: Pass, work: impl FnOnce() -> T) -> T {
        let start = options.time_passes.then(Instant::now);
        let result = work();
        self.add(pass, start.map(|start| start.elapsed()));
        result
    }

    fn add(&mut self, pass: Pass, time: Option<Duration>) {
        if let Some(time) = time {
            *self.0[pass as usize].get_or_insert_default() += time;
        }
    }
}

impl<'a, 'o> Manager<'a, 'o> {
    pub fn new(module: &'a mut Module, options: &'a Options, observer: Option<Observer<'o>>) -> Self {
        Manager { module, facts: Vec::new(), options, observer, times: Times::default() }
    }

    pub fn report(self) -> Report {
        Report { times: Pass::ALL.iter().zip(self.times.0).filter_map(|(&pass, time)| Some((pass, time?))).collect() }
    }

    fn definitions(&self) -> Vec<GlobalId> {
        self.module.definitions().map(|(function, _)| function).collect()
    }

    /// Finds the functions that call `setjmp` or its kin. Few files declare one.
    pub fn find_reentered(&mut self) {
        let module = &*self.module;
        self.facts.resize(module.globals.len(), Facts::default());
        if module.emitted.iter().any(|&global| returns_twice(module, global.into())) {
            for (function, body) in module.definitions() {
                self.facts[function.index()].is_reentered = calls_setjmp(module, body);
            }
        }
    }

    /// Runs a pass that works on the whole module. It may delete functions, but changes none.
    pub fn on_module(&mut self, pass: Pass, work: impl FnOnce(&mut Module, &mut [Facts])) {
        let watched = if self.observer.is_some() { self.definitions() } else { Vec::new() };
        self.facts.resize(self.module.globals.len(), Facts::default());
        self.times.measure(self.options, pass, || work(self.module, &mut self.facts));
        let Some(observer) = &mut self.observer else { return };
        for function in watched {
            let body = self.module.body_of(function);
            observer(Step { pass, module: self.module, function, body, changed: body.is_none() });
        }
    }

    pub fn on_every_function(&mut self, recipe: impl Fn(&mut Task) + Sync) -> Outcome {
        self.on_functions(&self.definitions(), recipe)
    }

    /// Gives each of some function definitions to `recipe`, which runs passes on it.
    pub fn on_functions(&mut self, functions: &[GlobalId], recipe: impl Fn(&mut Task) + Sync) -> Outcome {
        self.facts.resize(self.module.globals.len(), Facts::default());
        let mut loans: Vec<_> = functions.iter().map(|&function| (function, Body::default())).collect();
        self.exchange(&mut loans);
        let (program, options) = (Program { module: self.module, facts: &self.facts }, self.options);
        let mut outcome = Ok(());
        let mut collect = |(times, share_outcome): (Times, Outcome)| {
            Pass::ALL.iter().zip(times.0).for_each(|(&pass, time)| self.times.add(pass, time));
            if outcome.is_ok() {
                outcome = share_outcome;
            }
        };
        match &mut self.observer {
            Some(observer) => {
                collect(run_share(&mut loans, &mut Flow::default(), program, options, Some(*observer), &recipe));
            }
            None => {
                let shares = parallel::shares(&mut loans, |(_, body)| body.insts.len());
                let work = |flow: &mut Flow, share| run_share(share, flow, program, options, None, &recipe);
                parallel::map_in_order(shares, Flow::default, work, collect);
            }
        }
        self.exchange(&mut loans);
        outcome
    }

    /// Takes bodies out of the module, or puts them back.
    fn exchange(&mut self, loans: &mut [(GlobalId, Body)]) {
        for (function, body) in loans {
            let index = self.module[*function].as_function().and_then(|function| function.body);
            std::mem::swap(&mut self.module.bodies[index.expect("passes run on definitions") as usize], body);
        }
    }
}

fn run_share(
    share: &mut [(GlobalId, Body)],
    flow: &mut Flow,
    program: Program,
    options: &Options,
    mut observer: Option<Observer>,
    recipe: &impl Fn(&mut Task),
) -> (Times, Outcome) {
    let mut times = Times::default();
    let outcome = share.iter_mut().try_for_each(|&mut (function, ref mut body)| {
        parallel::working_on(program.module[function].span);
        let mut task = Task {
            function,
            body,
            flow,
            has_flow: false,
            program,
            options,
            observer: observer.as_mut().map(|observer| &mut **observer as Observer),
            times: &mut times,
            is_idle: [false; Pass::ALL.len()],
            outcome: Ok(()),
        };
        recipe(&mut task);
        task.outcome
    });
    (times, outcome)
}

/// One function, on one thread.
pub struct Task<'a> {
    pub function: GlobalId,
    pub body: &'a mut Body,
    pub program: Program<'a>,
    flow: &'a mut Flow,
    has_flow: bool,
    options: &'a Options,
    observer: Option<Observer<'a>>,
    times: &'a mut Times,
    /// By pass: whether it found nothing to do in the function as it now is.
    is_idle: [bool; Pass::ALL.len()],
    /// After a fault, no more passes run.
    outcome: Outcome,
}

impl Task<'_> {
    /// Runs passes that need only the function, in order. Returns whether any changed it.
    pub fn run(&mut self, passes: &[Pass]) -> bool {
        let function = self.function;
        let is_reentered = self.program.facts[function.index()].is_reentered;
        passes.iter().fold(false, |changed, &pass| {
            let work = |body: &mut Body, flow: &mut Flow, program: Program| {
                !(is_reentered && follows_locals(pass)) && run_function_pass(pass, function, body, flow, program)
            };
            self.apply(pass, work) || changed
        })
    }

    /// Runs `work` under the name of `pass`. Like the work, it returns whether the function changed.
    pub fn apply(&mut self, pass: Pass, work: impl FnOnce(&mut Body, &mut Flow, Program) -> bool) -> bool {
        if self.outcome.is_err() || self.is_idle[pass as usize] && self.observer.is_none() {
            return false;
        }
        let changed = self.times.measure(self.options, pass, || {
            let pruned = !std::mem::replace(&mut self.has_flow, true) && self.flow.update(self.body);
            work(self.body, self.flow, self.program) || pruned
        });
        if changed {
            self.is_idle.fill(false);
        } else {
            self.is_idle[pass as usize] = true;
        }
        let (module, function) = (self.program.module, self.function);
        if self.options.verify_each {
            self.outcome =
                verify_function(module, function, self.body).map_err(|source| BrokenIr { after: Some(pass), source });
        }
        if let Some(observer) = self.observer.as_mut().filter(|_| self.outcome.is_ok()) {
            observer(Step { pass, module, function, body: Some(self.body), changed });
        }
        changed
    }

    /// Frees what passes left behind, so that tables by instruction are small again.
    pub fn compact(&mut self) {
        if self.outcome.is_ok() {
            compact(self.body);
            self.has_flow = false;
        }
    }
}

/// Whether a pass takes the edges of the graph to be all the ways in which control moves between uses of a local.
/// `longjmp` makes others (C11 7.13.2.1p3), so a function that calls `setjmp` keeps its locals in memory.
fn follows_locals(pass: Pass) -> bool {
    matches!(pass, Pass::Mem2Reg | Pass::Sroa | Pass::Gvn | Pass::Licm | Pass::Dse)
}

fn run_function_pass(pass: Pass, function: GlobalId, body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    match pass {
        Pass::Mem2Reg => mem2reg::run(body, flow, &program.module.types),
        Pass::Sroa => sroa::run(body, flow, program),
        Pass::LowerExpect => lower_expect::run(body, flow, program),
        Pass::InstCombine => instcombine::run(body, flow, program),
        Pass::SimplifyCfg => simplifycfg::run(body, flow, program),
        Pass::TailCallElim => tailcallelim::run(function, body, flow, program.module),
        Pass::Sccp => sccp::run(body, program.module),
        Pass::Gvn => gvn::run(body, flow, program),
        Pass::LoopRotate => loop_rotate::run(body, flow),
        Pass::Licm => licm::run(body, flow, program),
        Pass::LoopUnroll => loop_unroll::run(body, flow),
        Pass::IndVars => indvars::run(body, flow),
        Pass::Dse => dse::run(body, flow, program),
        Pass::CodeGenPrepare => codegenprepare::run(body, flow, program),
        Pass::Dce => dce::run(body, program),
        Pass::AlwaysInline | Pass::Inline | Pass::GlobalOpt | Pass::FunctionAttrs | Pass::GlobalDce => {
            unreachable!("the pipeline runs '{pass}' on the whole module")
        }
    }
}
