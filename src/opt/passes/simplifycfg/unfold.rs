//! Turns a branch on `a && b` or `a || b`, which an inlined predicate leaves as a select, back into two branches.

use crate::ir::*;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;

/// A target with more edges is left alone, so that rewriting its phis stays cheap.
const MAX_TARGET_EDGES: usize = 16;

pub fn run(body: &mut Body, flow: &mut Flow, _: Program) -> bool {
    let blocks = flow.cfg.reverse_postorder().iter();
    let mut placements: Vec<_> = blocks.filter_map(|&block| Some((block, unfold(body, flow, block)?))).collect();
    if placements.is_empty() {
        return false;
    }
    body.place_after(&mut placements);
    flow.update(body);
    true
}

/// Gives the block that has the second test.
fn unfold(body: &mut Body, flow: &Flow, block: BlockId) -> Option<BlockId> {
    let branch = body.terminator(block);
    let Op::CondBr { condition, if_true, if_false } = body[branch].op else { return None };
    // `settles` is the value of the first operand that makes the second needless.
    let (first, settles, second, shared, other) = match body.op_of(condition)? {
        Op::Select { condition, if_true: Value::TRUE, if_false: second } => {
            (condition, true, second, if_true, if_false)
        }
        Op::Select { condition, if_true: second, if_false: Value::FALSE } => {
            (condition, false, second, if_false, if_true)
        }
        Op::Select { condition, if_true: Value::FALSE, if_false: second } => {
            (condition, true, second, if_false, if_true)
        }
        Op::Select { condition, if_true: second, if_false: Value::TRUE } => {
            (condition, false, second, if_true, if_false)
        }
        _ => return None,
    };
    if shared == other || [shared, other].iter().any(|&target| flow.cfg.predecessors(target).len() > MAX_TARGET_EDGES) {
        return None;
    }
    let added = body.create_jump_block(Name::NONE, other, body.origin(branch));
    let added_branch = body.terminator(added);
    body[added_branch].op = Op::CondBr { condition: second, if_true, if_false };
    let (if_true, if_false) = if settles { (shared, added) } else { (added, shared) };
    body[branch].op = Op::CondBr { condition: first, if_true, if_false };
    body.rename_sources(other, |source| if source == block { added } else { source });
    body.edit_phis(shared, |body, phi| {
        let mut edges = body.incoming(phi).to_vec();
        edges.extend(body.incoming_from(phi, block).map(|value| (added, value)));
        body[phi].op = body.phi(&edges);
    });
    Some(added)
}
