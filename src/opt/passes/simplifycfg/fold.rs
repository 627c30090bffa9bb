//! Turns a branch or switch that can go only one way into a jump, and a switch with one case into a branch.

use crate::ir::*;
use crate::opt::analysis::constants::destination;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;

pub fn run(body: &mut Body, flow: &mut Flow, _: Program) -> bool {
    let changed = flow.cfg.reverse_postorder().iter().filter(|&&block| fold(body, block)).count() > 0;
    if changed {
        flow.update(body);
    }
    changed
}

fn fold(body: &mut Body, block: BlockId) -> bool {
    let terminator = body.terminator(block);
    let op = body[terminator].op;
    let is_dead_end = |block| matches!(body[body.insts_of(block)[0]].op, Op::Unreachable);
    let only_target = match op {
        Op::CondBr { if_true, if_false, .. } if if_true == if_false || is_dead_end(if_false) => Some(if_true),
        Op::CondBr { condition, if_true, if_false } if body.is_undefined(condition) || is_dead_end(if_true) => {
            Some(if_false)
        }
        Op::CondBr { condition: value, .. } | Op::Switch { value, .. } => destination(body, op, value),
        _ => None,
    };
    match (only_target, op) {
        (Some(target), _) => body[terminator].op = Op::Br { target },
        (None, Op::Switch { value, default, cases }) => return shrink_switch(body, block, value, default, cases),
        (None, _) => return false,
    }
    true
}

fn shrink_switch(body: &mut Body, block: BlockId, value: Value, default: BlockId, cases: TableId) -> bool {
    let (terminator, cases) = (body.terminator(block), &mut body.tables[cases.index()]);
    let count = cases.len();
    cases.retain(|case| case.1 != default);
    body[terminator].op = match cases[..] {
        [] => Op::Br { target: default },
        [(right, if_true)] => {
            let origin = Origin { name: Hint::Cmp.into(), ..body.origin(terminator) };
            let test = body.create(Op::ICmp { predicate: IntPredicate::Eq, left: value, right }, Ty::I1, origin);
            body.insert_before_terminator(block, &[test]);
            Op::CondBr { condition: test.into(), if_true, if_false: default }
        }
        _ => return cases.len() < count,
    };
    true
}
