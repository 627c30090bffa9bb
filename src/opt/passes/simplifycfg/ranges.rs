//! Makes one test of two that compare a value with constants: `c >= '0' && c <= '9'` is `c - '0' <= 9`, unsigned.

use crate::ir::*;
use crate::opt::analysis::bits::width;
use crate::opt::analysis::conditions::{Comparison, Interval};
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Builder, Flow};

/// The block that both tests may go to has no more edges than this, so that searching its phis stays cheap.
const MAX_SHARED_EDGES: usize = 16;

pub fn run(body: &mut Body, flow: &mut Flow, _: Program) -> bool {
    let blocks = flow.cfg.reverse_postorder().iter();
    let changed = blocks.filter(|&&second| join_with_predecessor(body, flow, second).is_some()).count() > 0;
    if changed {
        flow.update(body);
    }
    changed
}

/// The value that decides whether `source` goes to `target`, and those of its values for which it does.
fn passing(body: &Body, source: BlockId, target: BlockId) -> Option<(Value, Interval)> {
    let comparison = Comparison::on_edge(body, source, target)?;
    let interval = width(body.type_of(comparison.left)).and(comparison.interval(body))?;
    if let Some(Op::Binary { op: BinaryOp::Add, left, right, .. }) = body.op_of(comparison.left)
        && let Some(addend) = body.as_int(right)
    {
        return Some((left, interval.minus(addend as u64)));
    }
    Some((comparison.left, interval))
}

/// Makes `second` do both tests, and its predecessor jump to it.
fn join_with_predecessor(body: &mut Body, flow: &Flow, second: BlockId) -> Option<()> {
    let &[test, branch] = body.insts_of(second) else { return None };
    let first =
        flow.only_predecessor(second).filter(|_| !body[second].unlikely && matches!(body[test].op, Op::ICmp { .. }))?;
    let (&[first_true, first_false], &[if_true, if_false]) = (flow.cfg.successors(first), flow.cfg.successors(second))
    else {
        return None;
    };
    let shared = if first_true == second { first_false } else { first_true };
    let inner = [(if_true, if_false), (if_false, if_true)].into_iter().find(|pair| pair.0 == shared)?.1;
    let ((value, outer_interval), (same, inner_interval)) =
        (passing(body, first, second)?, passing(body, second, inner)?);
    let agree = |&phi: &InstId| body.incoming_from(phi, first) == body.incoming_from(phi, second);
    if value != same || flow.cfg.predecessors(shared).len() > MAX_SHARED_EDGES || !body.phis(shared).iter().all(agree) {
        return None;
    }
    let (start, extent) = outer_interval.intersection(inner_interval)?.bounds();
    let mut insts = vec![test];
    let mut builder = Builder::new(body, &mut insts, test);
    let left = builder.binary_with(BinaryOp::Add, value, -i128::from(start));
    let right = builder.body.int(builder.body.type_of(value), extent.into());
    let condition = builder.emit(Op::ICmp { predicate: IntPredicate::Ule, left, right }, Ty::I1);
    insts.push(branch);
    body.set_insts(second, &insts);
    let jump = body.terminator(first);
    (body[jump].op, body[branch].op) =
        (Op::Br { target: second }, Op::CondBr { condition, if_true: inner, if_false: shared });
    Some(())
}
