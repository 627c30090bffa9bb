//! Puts copies of callees in place of calls, in one walk over the caller.
//!
//! A callee's entry block continues the block of the call, and its returns jump to a new block that has the rest.
//! If it returns only at its very end, the rest follows there.

use super::cost::{Site, Summary};
use super::is_demanded;
use crate::ir::*;
use crate::opt::rewrite::{Builder, Copier, Declared, Substitution};
use smallvec::SmallVec;

/// The intrinsics that stand in for what a call did, each declared only if a candidate needs it.
#[derive(Default)]
pub struct Helpers {
    memcpy: Option<Declared>,
    /// `stacksave` and `stackrestore`.
    stack: Option<[Declared; 2]>,
}

impl Helpers {
    pub fn declare_for(&mut self, module: &mut Module, callee: GlobalId) {
        let is_copied = |parameter: &Parameter| matches!(parameter.passing, Passing::ByVal(_));
        let copies =
            module[callee].as_function().is_some_and(|it| module[it.signature].parameters.iter().any(is_copied));
        if copies && self.memcpy.is_none() {
            let parameters = [Ty::PTR, Ty::PTR, Ty::I64, Ty::I1];
            self.memcpy = Some(Declared::new(module, Intrinsic::Memcpy, ".p0.p0.i64", Ty::VOID, &parameters));
        }
        // No other function is inlined with a dynamic `alloca`.
        let is_demanded = module[callee].as_function().is_some_and(is_demanded);
        if is_demanded && self.stack.is_none() && Summary::of(module, callee).is_some_and(|it| it.has_dynamic_alloca) {
            let save = Declared::new(module, Intrinsic::StackSave, "", Ty::PTR, &[]);
            self.stack = Some([save, Declared::new(module, Intrinsic::StackRestore, "", Ty::VOID, &[Ty::PTR])]);
        }
    }
}

struct Splicer<'a> {
    body: &'a mut Body,
    module: &'a Module,
    helpers: &'a Helpers,
    /// The block being filled, and its instructions so far.
    current: BlockId,
    insts: Vec<InstId>,
    /// For the caller's entry block.
    slots: Vec<InstId>,
    results: Substitution,
}

/// `sites` are in the order of the layout.
pub fn run(body: &mut Body, module: &Module, helpers: &Helpers, sites: &[Site]) {
    // Besides the callee's instructions, a site may need a phi, and a few calls and slots.
    let growth = sites.iter().map(|site| module.body_of(site.callee).map_or(0, Body::placed_count) + 4).sum();
    body.reserve(growth);
    body.order.reserve(growth + body.order.len());
    let (layout, results) = (std::mem::take(&mut body.layout), Substitution::new(body));
    // By block: the one that now ends with its terminator.
    let mut tails: Vec<_> = (0..body.blocks.len()).map(BlockId::new).collect();
    let mut splicer = Splicer {
        body,
        module,
        helpers,
        current: layout[0],
        insts: Vec::with_capacity(64),
        slots: Vec::new(),
        results,
    };
    let mut sites = sites.chunk_by(|first, second| first.block == second.block).peekable();
    for &block in &layout {
        splicer.body.layout.push(block);
        if let Some(sites) = sites.next_if(|sites| sites[0].block == block) {
            tails[block.index()] = splicer.splice_block(block, sites);
        }
    }
    let Splicer { slots, results, .. } = splicer;
    for &block in &layout {
        body.rename_sources(block, |source| tails[source.index()]);
    }
    body.insert(layout[0], 0, &slots);
    results.apply(body);
}

impl Splicer<'_> {
    fn splice_block(&mut self, block: BlockId, sites: &[Site]) -> BlockId {
        self.current = block;
        let mut sites = sites.iter().peekable();
        for inst in self.body.insts_of(block).to_vec() {
            match sites.next_if(|site| site.call == inst) {
                Some(site) => self.splice_call(site),
                None => self.insts.push(inst),
            }
        }
        self.end_block();
        self.current
    }

    fn end_block(&mut self) {
        self.body.set_insts(self.current, &self.insts);
        self.insts.clear();
    }

    fn start_block(&mut self, block: BlockId) {
        self.end_block();
        self.current = block;
        self.body.layout.push(block);
    }

    fn call_helper(&mut self, helper: Declared, arguments: &[Value], ty: Ty, model: InstId) -> Value {
        let call = helper.call(self.body, arguments);
        Builder::new(self.body, &mut self.insts, model).emit(call, ty)
    }

    fn splice_call(&mut self, site: &Site) {
        let callee = self.module.body_of(site.callee).expect("only definitions are inlined");
        let arguments = self.arguments(site);
        // What `alloca` takes is given back when its function returns.
        let stack = self.helpers.stack.filter(|_| site.summary.has_dynamic_alloca);
        let saved = stack.map(|[save, restore]| (restore, self.call_helper(save, &[], Ty::PTR, site.call)));
        let is_demanded = self.module[site.callee].as_function().is_some_and(is_demanded);
        let returns = self.copy_callee(callee, &arguments, is_demanded);
        let ty = self.body[site.call].ty;
        let result = match returns[..] {
            _ if ty == Ty::VOID => Value::NULL,
            [] => self.body.constant(Constant::Undef(ty)),
            [(_, value)] => value,
            _ => {
                let op = self.body.phi(&returns);
                let phi = self.body.create(op, ty, self.body.origin(site.call));
                self.insts.push(phi);
                phi.into()
            }
        };
        self.results.replace(self.body, site.call, result);
        if let Some((restore, pointer)) = saved {
            self.call_helper(restore, &[pointer], Ty::VOID, site.call);
        }
    }

    /// What the callee's parameters stand for. It gets its own copy of a struct that is passed in memory.
    fn arguments(&mut self, site: &Site) -> SmallVec<[Value; 8]> {
        let (mut arguments, types) = (SmallVec::from_slice(self.body.list(site.arguments)), &self.module.types);
        for (argument, parameter) in arguments.iter_mut().zip(&self.module[site.summary.signature].parameters) {
            let Passing::ByVal(allocated) = parameter.passing else { continue };
            let align = parameter.align.unwrap_or(Align::ONE).max(types.align(allocated));
            let origin = Origin { name: Hint::ByvalTemp.into(), ..self.body.origin(site.call) };
            let slot = self.body.create(Op::Alloca { allocated, count: None, align }, Ty::PTR, origin);
            self.slots.push(slot);
            let size = self.body.int(Ty::I64, types.size(allocated).into());
            let memcpy = self.helpers.memcpy.expect("`memcpy` was declared for this callee");
            self.call_helper(memcpy, &[slot.into(), *argument, size, Value::FALSE], Ty::VOID, site.call);
            *argument = slot.into();
        }
        arguments
    }

    /// Leaves the block after the callee as the current one. Gives the edges into it, with the values returned.
    fn copy_callee(
        &mut self,
        callee: &Body,
        arguments: &[Value],
        drops_identities: bool,
    ) -> SmallVec<[(BlockId, Value); 2]> {
        let mut copier = Copier::new(callee, self.body, arguments);
        let is_return = |&block: &BlockId| matches!(callee[callee.terminator(block)].op, Op::Ret { .. });
        let runs_on = callee.layout.iter().position(is_return) == Some(callee.layout.len() - 1);
        copier.blocks[callee.entry().index()] = self.current;
        for &block in &callee.layout[1..] {
            let copy = self.body.create_block(callee[block].name);
            self.body[copy].unlikely = callee[block].unlikely;
            copier.blocks[block.index()] = copy;
        }
        let after = (!runs_on).then(|| self.body.create_block(Hint::Exit.into()));
        let mut returns = SmallVec::new();
        for &block in &callee.layout {
            if block != callee.entry() {
                self.start_block(copier.blocks[block.index()]);
            }
            for &inst in callee.insts_of(block) {
                let copy = copier.copy(self.body, inst);
                if let Op::Ret { value } = self.body[copy].op {
                    returns.extend(value.map(|value| (self.current, value)));
                    self.body[copy].op = after.map_or(Op::Removed, |target| Op::Br { target });
                }
                if drops_identities && let Some(operand) = unchanged_operand(self.body, copy) {
                    self.results.replace(self.body, copy, operand);
                }
                if self.body[copy].op.is_fixed_slot() { &mut self.slots } else { &mut self.insts }.push(copy);
            }
        }
        after.into_iter().for_each(|after| self.start_block(after));
        returns
    }
}

/// The operand of a step or a shift by zero. LLVM leaves those out of the copy even when it does not optimise.
fn unchanged_operand(body: &Body, inst: InstId) -> Option<Value> {
    let (Op::Gep { base: operand, index: amount, .. }
    | Op::Binary { op: BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr, left: operand, right: amount, .. }) =
        body[inst].op
    else {
        return None;
    };
    (body.as_int(amount) == Some(0)).then_some(operand)
}
