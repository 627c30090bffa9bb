//! Inlining: replaces calls by the bodies of the functions that they call.
//!
//! ```text
//! define @twice(i32 %n) { %add = add i32 %n, %n; ret i32 %add }
//!
//! %call = call i32 @twice(i32 %x)       =>      %add = add i32 %x, %x
//! ret i32 %call                                 ret i32 %add
//! ```
//!
//! Functions are taken in batches, callees before callers, and only those of earlier batches are inlined. So a
//! callee is weighed after its own calls have been inlined, recursion ends, and a batch can be shared among threads.
//! `cost` chooses the calls and `splice` replaces them.
//!
//! A function that the linker or loader may replace is never inlined. A caller's growth has a limit, so the time is
//! linear but for what `always_inline` demands.

mod cost;
mod splice;

use crate::ir::analysis::Groups;
use crate::ir::*;
use crate::opt::analysis::call_graph::CallGraph;
use crate::opt::analysis::effects::{Program, is_final};
use crate::opt::analysis::uses::for_each_reference;
use crate::opt::rewrite::Flow;
use cost::{Budget, Site, Summary};
use splice::Helpers;

pub use cost::is_worth_weighing;

/// A function that is passed to an inlined one is then called by name, and may be inlined in the next round.
const MAX_ROUNDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Only the `always_inline` functions that are not static. A call of one might reach another definition, or none.
    External,
    /// Only `always_inline` functions.
    Required,
    /// Those, and whatever the cost model favours.
    Profitable,
}

impl Policy {
    pub fn allows(self, global: &Global) -> bool {
        let Some(function) = global.as_function().filter(|function| function.body.is_some()) else { return false };
        let is_wanted = match self {
            Policy::External => is_demanded(function) && !global.is_local(),
            Policy::Required => is_demanded(function),
            Policy::Profitable => is_demanded(function) || is_final(global),
        };
        is_wanted && !function.attributes.contains(FunctionAttributes::NO_INLINE)
    }
}

fn is_demanded(function: &Function) -> bool {
    function.attributes.contains(FunctionAttributes::ALWAYS_INLINE)
}

/// Who mentions a function.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mentions {
    None,
    /// Inlining it there does away with the original.
    Once(GlobalId),
    Many,
}

pub struct Inliner {
    /// By global, as are the next two.
    mentions: Vec<Mentions>,
    is_candidate: Vec<bool>,
    /// For the candidates whose batch is done.
    summaries: Vec<Option<Summary>>,
    helpers: Helpers,
}

impl Inliner {
    /// Also gives the batches, in order. `users` are all the globals that may mention a function to inline.
    pub fn plan(module: &mut Module, policy: Policy, users: &[GlobalId]) -> (Inliner, Groups<GlobalId>) {
        let mentions = find_mentions(module, users);
        let (mut is_candidate, mut helpers) = (vec![false; module.globals.len()], Helpers::default());
        for position in 0..module.emitted.len() {
            let function = module.emitted[position];
            let has_one_call = mentions[function.index()] != Mentions::Many;
            if policy.allows(&module[function]) && cost::may_be_inlined(module, function, has_one_call) {
                is_candidate[function.index()] = true;
                helpers.declare_for(module, function);
            }
        }
        let batches = CallGraph::of(module, users, |callee| is_candidate[callee.index()]).levels();
        (Inliner { mentions, summaries: vec![None; is_candidate.len()], is_candidate, helpers }, batches)
    }

    /// Lets later batches inline the functions of one that is done.
    pub fn admit(&mut self, module: &Module, batch: &[GlobalId]) {
        for &function in batch.iter().filter(|function| self.is_candidate[function.index()]) {
            self.summaries[function.index()] = Summary::of(module, function);
        }
    }

    fn summary(&self, callee: GlobalId) -> Option<Summary> {
        self.summaries.get(callee.index()).copied().flatten()
    }

    pub fn run(&self, caller: GlobalId, body: &mut Body, flow: &mut Flow, program: Program) -> bool {
        let (module, mut changed) = (program.module, false);
        for _ in 0..MAX_ROUNDS {
            let chosen = self.choose(caller, body, flow, module);
            if chosen.is_empty() {
                break;
            }
            let is_candidate = |argument: &Value| argument.as_global().and_then(|it| self.summary(it)).is_some();
            let passes_function = chosen.iter().any(|site| body.list(site.arguments).iter().any(is_candidate));
            splice::run(body, module, &self.helpers, &chosen);
            flow.update(body);
            changed = true;
            if !passes_function {
                break;
            }
        }
        changed
    }

    /// The calls to inline, in the order of the layout.
    fn choose(&self, caller: GlobalId, body: &Body, flow: &mut Flow, module: &Module) -> Vec<Site> {
        let (mut budget, mut chosen) = (Budget::of(body), Vec::new());
        for &block in &body.layout {
            for &call in body.insts_of(block) {
                let Op::Call { callee, signature, arguments } = body[call].op else { continue };
                let Some((callee, summary)) = callee.as_global().and_then(|it| Some((it, self.summary(it)?))) else {
                    continue;
                };
                let is_only_call = self.mentions[callee.index()] == Mentions::Once(caller);
                let site = Site { call, arguments, block, callee, summary, is_only_call };
                if agree(&module[signature], &module[summary.signature]) && budget.grants(body, flow, &site) {
                    chosen.push(site);
                }
            }
        }
        chosen
    }
}

fn find_mentions(module: &Module, users: &[GlobalId]) -> Vec<Mentions> {
    let is_hidden = |global: &Global| global.is_local() && !global.used;
    let mut mentions: Vec<_> =
        module.globals.iter().map(|global| if is_hidden(global) { Mentions::None } else { Mentions::Many }).collect();
    for &user in users {
        for_each_reference(module, user, |used| {
            let mention = &mut mentions[used.index()];
            *mention = if *mention == Mentions::None { Mentions::Once(user) } else { Mentions::Many };
        });
    }
    mentions
}

/// Whether a call passes what the definition takes. Without a prototype, or through a cast, it may not.
fn agree(call: &Signature, definition: &Signature) -> bool {
    let count = definition.parameters.len();
    let is_alike = |(passed, taken): (&Parameter, &Parameter)| (passed.ty, passed.passing) == (taken.ty, taken.passing);
    call.result.ty == definition.result.ty
        && call.parameters.len() >= count
        && call.parameters.iter().zip(&definition.parameters).all(is_alike)
}
