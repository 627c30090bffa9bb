//! Takes each function through planning, allocation and selection, on several cores.

use super::allocate::Allocator;
use super::assembler::Assembler;
use super::plan::{Function, GlobalFacts, Plan};
use super::{Options, Unsupported, dwarf, select};
use crate::ir::{Body, GlobalId, Linkage, Module, parallel};

/// One thread's buffers, which serve one function after another.
pub struct Compiler<'a> {
    module: &'a Module,
    globals: &'a [GlobalFacts],
    optimize: bool,
    plan: Plan,
    allocator: Allocator,
    pub assembler: Assembler<'a>,
    pub unsupported: Vec<Unsupported>,
}

impl<'a> Compiler<'a> {
    pub fn new(module: &'a Module, globals: &'a [GlobalFacts], options: Options, assembler: Assembler<'a>) -> Self {
        let (plan, allocator, unsupported) = Default::default();
        Compiler { module, globals, optimize: options.optimize, plan, allocator, assembler, unsupported }
    }

    /// Gives the assembler the code of a function. With `-g`, returns what a debugger needs to know of it.
    pub fn compile<'u>(&mut self, id: GlobalId, unit: Option<&'u dwarf::Unit<'u>>) -> Option<dwarf::Function<'u>>
    where
        'a: 'u,
    {
        let module = self.module;
        let (signature, body) = (&module[module[id].as_function()?.signature], module.body_of(id)?);
        let function = Function { module, globals: self.globals, id, signature, body };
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
    let mut functions: Vec<_> = own_definitions(module).collect();
    let mut unsupported = Vec::new();
    parallel::map_in_order(
        parallel::shares(&mut functions, |(_, body)| body.insts.len()),
        compiler,
        |compiler, share| {
            share.iter().for_each(|(_, body)| warm(body));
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

/// Reads a body into the cache, a word from each line. These loads overlap, where those of a walk through the code
/// would wait for each other. That makes `-O0` a tenth faster on a large file.
fn warm(body: &Body) {
    fn lines<T>(items: &[T], word: impl Fn(&T) -> usize) -> usize {
        const LINE_BYTES: usize = 64;
        items.iter().step_by((LINE_BYTES / size_of::<T>()).max(1)).fold(0, |sum, item| sum ^ word(item))
    }
    let blocks = lines(&body.layout, |block| block.index()) ^ lines(&body.blocks, |block| block.insts.len());
    let spans = if body.debug.is_some() { lines(&body.spans, |span| span.start as usize) } else { 0 };
    std::hint::black_box(
        spans ^ blocks ^ lines(&body.order, |inst| inst.index()) ^ lines(&body.insts, |inst| inst.ty.index()),
    );
}
