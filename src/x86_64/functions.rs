//! Takes each function through planning, allocation and selection, on several cores.

use super::allocate::Allocator;
use super::assembler::Assembler;
use super::plan::{Function, Plan};
use super::{Options, Unsupported, dwarf, select};
use crate::ir::{Body, GlobalId, Linkage, Module, parallel};

/// One thread's buffers, which serve one function after another.
pub struct Compiler<'a> {
    module: &'a Module,
    optimize: bool,
    plan: Plan,
    allocator: Allocator,
    pub assembler: Assembler<'a>,
    pub unsupported: Vec<Unsupported>,
}

impl<'a> Compiler<'a> {
    pub fn new(module: &'a Module, options: Options, assembler: Assembler<'a>) -> Self {
        let (plan, allocator, unsupported) = Default::default();
        Compiler { module, optimize: options.optimize, plan, allocator, assembler, unsupported }
    }

    /// Gives the assembler the code of a function. With `-g`, returns what a debugger needs to know of it.
    pub fn compile<'u>(&mut self, id: GlobalId, unit: Option<&'u dwarf::Unit<'u>>) -> Option<dwarf::Function<'u>>
    where
        'a: 'u,
    {
        let module = self.module;
        let (signature, body) = (&module[module[id].as_function()?.signature], module.body_of(id)?);
        let function = Function { module, id, signature, body };
        parallel::working_on(module[id].span);
        self.plan.begin(function, self.optimize);
        self.allocator.run(function, &mut self.plan);
        let mut debug = unit.map(|unit| dwarf::Function::new(unit, id, body));
        let problems = select::select(function, &self.plan, &mut self.assembler, debug.as_mut());
        let is_whole = problems.is_empty();
        self.unsupported.extend(problems);
        debug.filter(|_| is_whole)
    }
}

/// The functions whose code goes into the output.
pub fn own_definitions(module: &Module) -> impl Iterator<Item = (GlobalId, &Body)> {
    module.definitions().filter(|&(id, _)| module[id].linkage != Linkage::AvailableExternally)
}

/// Runs `emit` on every function that this module defines, and gives the results to `collect` in the module's order.
pub fn for_each<'a, Output: Send>(
    module: &'a Module,
    compiler: impl Fn() -> Compiler<'a> + Sync,
    emit: impl Fn(&mut Compiler<'a>, GlobalId) -> Output + Sync,
    mut collect: impl FnMut(Output) + Send,
) -> Vec<Unsupported> {
    let mut functions: Vec<_> = own_definitions(module).map(|(id, body)| (id, body.insts.len())).collect();
    let mut unsupported = Vec::new();
    parallel::map_in_order(
        parallel::shares(&mut functions, |&(_, size)| size),
        compiler,
        |compiler, share| {
            let outputs: Vec<Output> = share.iter().map(|&(id, _)| emit(compiler, id)).collect();
            (outputs, std::mem::take(&mut compiler.unsupported))
        },
        |(outputs, problems)| {
            outputs.into_iter().for_each(&mut collect);
            unsupported.extend(problems);
        },
    );
    unsupported
}
