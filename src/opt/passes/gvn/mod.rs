//! Global value numbering: reuses values that were already computed, loaded or tested.
//!
//! ```text
//! %0 = load i32, ptr %p                     %0 = load i32, ptr %p
//! %add = add i32 %0, %x                     %add = add i32 %0, %x
//! %1 = load i32, ptr %p               =>    %mul = mul i32 %add, %add
//! %add1 = add i32 %x, %1
//! %mul = mul i32 %add, %add1
//! ```
//!
//! One walk down the dominator tree, which asks three tables about each instruction: `expressions` for one that
//! computes the same, `memory` for what a load would find, and `branches` for the outcome of a comparison.
//!
//! Keeps every block and edge. Linear time: memory and branches remember only so much.

mod branches;
mod expressions;
mod memory;

use crate::ir::*;
use crate::opt::analysis::alias::Aliases;
use crate::opt::analysis::conditions::Comparison;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Flow, Substitution};
use branches::Branches;
use expressions::Expressions;
use memory::Contents;

/// A phi is compared with no more than this many before it.
const MAX_PHIS_COMPARED: usize = 12;

struct Numbering<'a> {
    expressions: Expressions<'a>,
    contents: Contents<'a>,
    branches: Branches<'a>,
    substitution: Substitution,
    changed: bool,
}

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    let (flow, aliases) = (flow.with_loops(), Aliases::of(body, program));
    let mut numbering = Numbering {
        expressions: Expressions::new(body, &flow.dominators, program),
        contents: Contents::new(body, flow, &aliases),
        branches: Branches::new(flow),
        substitution: Substitution::new(body),
        changed: false,
    };
    flow.dominators.preorder().iter().for_each(|&block| numbering.visit_block(body, block));
    let Numbering { contents, substitution, changed, .. } = numbering;
    if changed {
        contents.place_phis(body);
        substitution.apply_to_phis(body);
    }
    changed
}

impl Numbering<'_> {
    fn visit_block(&mut self, body: &mut Body, block: BlockId) {
        self.branches.enter(body, block);
        self.contents.enter(body, block);
        let start = body[block].insts.start as usize;
        let mut kept = start;
        for position in start..body[block].insts.end as usize {
            let inst = body.order[position];
            self.substitution.resolve_operands(body, inst);
            let same = match body[inst].op {
                Op::Phi { .. } => same_phi(body, inst, &body.order[start..kept]),
                _ => self.visit(body, block, inst),
            };
            if let Some(same) = same {
                self.substitution.replace(body, inst, same);
                self.changed = true;
            } else {
                body.order[kept] = inst;
                kept += 1;
            }
        }
        body[block].insts.end = kept as u32;
        self.contents.leave(block);
    }

    /// The value that makes an instruction needless. For one that has no result, any value says so.
    fn visit(&mut self, body: &mut Body, block: BlockId, inst: InstId) -> Option<Value> {
        let Inst { mut op, ty } = body[inst];
        match &mut op {
            Op::Br { .. } => return None,
            Op::Load { access, .. } if access.is_plain() => {
                let value = self.contents.load(body, inst);
                self.changed |= !matches!(body[inst].op, Op::Load { .. });
                return value;
            }
            &mut Op::Store { value, access, .. } if access.is_plain() => {
                return self.contents.store(body, inst, value).then_some(value);
            }
            &mut Op::ICmp { predicate, left, right } if ty == Ty::I1 => {
                if let Some(holds) = self.branches.decide(body, block, Comparison { predicate, left, right }) {
                    return Some(Value::from(holds));
                }
            }
            Op::CondBr { condition, .. } | Op::Select { condition, .. } if body.type_of(*condition) == Ty::I1 => {
                if let Some(holds) = self.branches.decide(body, block, Comparison::of(body, *condition, true)) {
                    *condition = Value::from(holds);
                    (body[inst].op, self.changed) = (op, true);
                }
            }
            _ => self.contents.clobber(body, inst),
        }
        self.expressions.find_or_add(body, block, inst)
    }
}

fn same_phi(body: &Body, phi: InstId, earlier: &[InstId]) -> Option<Value> {
    if let &[(_, only)] = body.incoming(phi) {
        return Some(only);
    }
    let mut candidates = earlier.iter().rev().take(MAX_PHIS_COMPARED);
    candidates.find(|&&other| body.incoming(other) == body.incoming(phi)).map(|&other| other.into())
}
