//! Turns `__builtin_expect` into a mark on the block that seldom runs, so that the call hides its value no longer.
//!
//! ```text
//! %expval = call i64 @llvm.expect.i64(i64 %x, i64 0)
//! %tobool = icmp ne i64 %expval, 0                      =>      %tobool = icmp ne i64 %x, 0
//! br i1 %tobool, label %fail, label %go                         br i1 %tobool, label %fail, label %go, !prof ...
//! ```
//!
//! If other edges also lead to that block, the unlikely edge gets an empty block of its own. Linear time, but for
//! the phis of such a block, which are left alone if they are large.

use crate::ir::*;
use crate::opt::analysis::conditions::Comparison;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Flow, Substitution};

/// An edge into a block with more than this many is not split.
const MAX_PREDECESSORS: usize = 16;

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    let expectation = |body: &Body, value: Value| match program.intrinsic(body, body.op_of(value)?)? {
        (Intrinsic::Expect, &[actual, expected]) => Some((actual, expected)),
        _ => None,
    };
    let calls: Vec<_> =
        body.placed_insts().filter_map(|inst| Some((inst, expectation(body, inst.into())?.0))).collect();
    if calls.is_empty() {
        return false;
    }
    let mut placements = Vec::new();
    for &block in flow.cfg.reverse_postorder() {
        let Op::CondBr { condition, if_true, if_false } = body[body.terminator(block)].op else { continue };
        let Comparison { predicate, left, right } = Comparison::of(body, condition, true);
        let expected = expectation(body, left).and_then(|(_, expected)| fold::icmp(body, predicate, expected, right));
        if let Some(holds) = expected.filter(|_| if_true != if_false) {
            placements.extend(mark_edge(body, flow, block, if holds { if_false } else { if_true }));
        }
    }
    let mut substitution = Substitution::new(body);
    calls.into_iter().for_each(|(call, actual)| substitution.replace(body, call, actual));
    body.place_after(&mut placements);
    substitution.apply(body);
    flow.update(body);
    true
}

/// Gives the source and the new block, if the edge had to be split.
fn mark_edge(body: &mut Body, flow: &Flow, source: BlockId, target: BlockId) -> Option<(BlockId, BlockId)> {
    match flow.cfg.predecessors(target).len() {
        1 => body[target].unlikely = true,
        ..=MAX_PREDECESSORS => {
            let detour = body.create_jump_block(Name::NONE, target, body.origin(body.terminator(source)));
            body[detour].unlikely = true;
            body.redirect(&mut [(source, target, detour)]);
            body.rename_sources(target, |block| if block == source { detour } else { block });
            return Some((source, detour));
        }
        _ => {}
    }
    None
}
