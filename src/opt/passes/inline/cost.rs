//! The cost model: which functions can be inlined, and at which calls that pays.
//!
//! Sizes are in machine instructions, roughly.

use super::is_demanded;
use crate::ir::*;
use crate::opt::analysis::effects::returns_twice;
use crate::opt::rewrite::Flow;

/// The greatest size that is inlined at an ordinary call, at one that seldom runs, and at a function's only call.
const ORDINARY_LIMIT: u32 = 24;
const COLD_LIMIT: u32 = 4;
const ONLY_CALL_LIMIT: u32 = 2000;

/// A function with one call may be this many times its caller's size. Without such a limit, each link of a long chain
/// of small functions would copy all the rest.
const ONLY_CALL_FACTOR: u32 = 12;

/// What raises the limit: the keyword `inline`, a loop around the call, and each argument that is a constant or the
/// address of a local, as code that depends on it is likely to fold.
const HINT_BONUS: u32 = 30;
const LOOP_BONUS: u32 = 40;
const ARGUMENT_BONUS: u32 = 4;
const MAX_BONUS: u32 = HINT_BONUS + LOOP_BONUS + 4 * ARGUMENT_BONUS;

/// What a call costs apart from its arguments.
const CALL_SIZE: u32 = 4;

/// A caller may grow by this much, and by a multiple of its own size.
const FREE_GROWTH: u32 = 4000;
const GROWTH_FACTOR: u32 = 2;

/// The bytes that a caller's frame may gain. Slots are not shared, and a recursive caller pays at every depth.
const FRAME_GROWTH: u64 = 512;

/// Tidying seldom shrinks a function of more instructions to within the limits above.
const MAX_UNTIDY_INSTS: usize = 250;

/// Whether a function's size after tidying could matter at more than one call.
pub fn is_worth_weighing(global: &Global, body: &Body) -> bool {
    body.placed_count() <= MAX_UNTIDY_INSTS || global.as_function().is_some_and(is_demanded)
}

/// Whether any call could be granted, going by the number of instructions, of which many cost nothing.
pub fn may_be_inlined(module: &Module, function: GlobalId, has_one_call: bool) -> bool {
    let limit = if has_one_call { ONLY_CALL_LIMIT } else { ORDINARY_LIMIT + MAX_BONUS };
    module.body_of(function).is_some_and(|body| body.placed_count() <= 2 * limit as usize)
        || module[function].as_function().is_some_and(is_demanded)
}

#[derive(Clone, Copy)]
pub struct Summary {
    pub signature: SignatureId,
    attributes: FunctionAttributes,
    is_demanded: bool,
    size: u32,
    frame_bytes: u64,
    pub has_dynamic_alloca: bool,
}

impl Summary {
    /// Gives `None` for a function whose meaning depends on having a frame of its own.
    pub fn of(module: &Module, global: GlobalId) -> Option<Summary> {
        let (function, body) = (module[global].as_function()?, module.body_of(global)?);
        let &Function { signature, attributes, .. } = function;
        let is_demanded = is_demanded(function);
        let mut summary =
            Summary { signature, attributes, is_demanded, size: 0, frame_bytes: 0, has_dynamic_alloca: false };
        let mut is_awkward = false;
        for inst in body.placed_insts() {
            summary.size = summary.size.saturating_add(size_of(body, body[inst].op));
            match body[inst].op {
                Op::Alloca { allocated, count: None, .. } => summary.add_slot(module, allocated),
                Op::Alloca { .. } => summary.has_dynamic_alloca = true,
                Op::IndirectBr { .. } => return None,
                Op::Call { callee, .. } => {
                    let Some(called) = module.called(callee) else { continue };
                    if returns_twice(module, callee) || called.intrinsic == Some(Intrinsic::VaStart) {
                        return None;
                    }
                    is_awkward |= callee == global.into()
                        || matches!(called.intrinsic, Some(Intrinsic::FrameAddress | Intrinsic::ReturnAddress));
                }
                _ => {}
            }
        }
        for parameter in &module[signature].parameters {
            if let Passing::ByVal(ty) = parameter.passing {
                summary.add_slot(module, ty);
            }
        }
        let is_fixed = body.layout.iter().any(|&block| body[block].address_taken)
            || attributes.contains(FunctionAttributes::RETURNS_TWICE);
        (!is_fixed && (is_demanded || !(is_awkward || summary.has_dynamic_alloca))).then_some(summary)
    }

    fn add_slot(&mut self, module: &Module, ty: Ty) {
        self.frame_bytes = self.frame_bytes.saturating_add(module.types.size(ty));
    }
}

fn size_of(body: &Body, op: Op) -> u32 {
    match op {
        Op::Phi { .. } | Op::Br { .. } | Op::Ret { .. } | Op::Unreachable | Op::Alloca { count: None, .. } => 0,
        Op::Cast { op: CastOp::Trunc | CastOp::PtrToInt | CastOp::IntToPtr | CastOp::Bitcast, .. } => 0,
        Op::Gep { index, .. } if index.is_constant() => 0,
        Op::Call { arguments, .. } | Op::Asm { arguments, .. } => CALL_SIZE + body.list(arguments).len() as u32,
        Op::Switch { cases, .. } => 2 + body.tables[cases.index()].len() as u32,
        _ => 1,
    }
}

/// A call that could be inlined.
pub struct Site {
    pub call: InstId,
    pub arguments: ListId,
    pub block: BlockId,
    pub callee: GlobalId,
    pub summary: Summary,
    pub is_only_call: bool,
}

/// How much more one caller may grow.
pub struct Budget {
    only_call_limit: u32,
    size: u32,
    frame_bytes: u64,
}

impl Budget {
    pub fn of(caller: &Body) -> Budget {
        let size = caller.placed_count() as u32;
        Budget {
            only_call_limit: size.saturating_mul(ONLY_CALL_FACTOR).min(ONLY_CALL_LIMIT),
            size: size.saturating_mul(GROWTH_FACTOR).saturating_add(FREE_GROWTH),
            frame_bytes: FRAME_GROWTH,
        }
    }

    /// Whether to inline a call. If so, its cost is deducted.
    pub fn grants(&mut self, body: &Body, flow: &mut Flow, site: &Site) -> bool {
        let callee = site.summary;
        let growth = callee.size.saturating_sub(size_of(body, body[site.call].op));
        let fits = growth <= self.size && callee.frame_bytes <= self.frame_bytes;
        let is_granted = callee.is_demanded || fits && pays(body, flow, site, growth, self.only_call_limit);
        if is_granted {
            self.size = self.size.saturating_sub(growth);
            self.frame_bytes = self.frame_bytes.saturating_sub(callee.frame_bytes);
        }
        is_granted
    }
}

fn pays(body: &Body, flow: &mut Flow, site: &Site, growth: u32, only_call_limit: u32) -> bool {
    let attributes = site.summary.attributes;
    if body[site.block].unlikely || attributes.intersects(FunctionAttributes::COLD | FunctionAttributes::NO_RETURN) {
        return growth <= COLD_LIMIT;
    }
    if site.is_only_call {
        return growth <= only_call_limit.max(ORDINARY_LIMIT + MAX_BONUS);
    }
    if body[body.terminator(site.block)].op == Op::Unreachable {
        return growth <= COLD_LIMIT;
    }
    let is_known = |&&value: &&Value| value.is_constant() || body.op_of(value).is_some_and(|op| op.is_fixed_slot());
    let known = body.list(site.arguments).iter().filter(is_known).count().min(4) as u32;
    let hint = if attributes.contains(FunctionAttributes::INLINE_HINT) { HINT_BONUS } else { 0 };
    let limit = ORDINARY_LIMIT + hint + known * ARGUMENT_BONUS;
    growth <= limit || growth <= limit + LOOP_BONUS && flow.with_loops().loops.depth(site.block) > 0
}
