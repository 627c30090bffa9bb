//! Prepares for a back end that sees one block at a time: repeats, in each block that uses it, what costs nothing there.
//!
//! ```text
//! entry:  %next = getelementptr i8, ptr %p, i64 8           entry:  ...
//!         ...                                         =>    then:   %next = getelementptr i8, ptr %p, i64 8
//! then:   %0 = load ptr, ptr %next                                  %0 = load ptr, ptr %next
//! ```
//!
//! A constant offset becomes part of a load or store, and a comparison part of a branch. `gvn` has shared them among
//! blocks, where each would hold a register. `dce` drops the originals. Keeps every block and edge. Linear time.

use crate::ir::*;
use crate::opt::analysis::effects::Program;
use crate::opt::analysis::uses::{NOWHERE, for_each_use, homes};
use crate::opt::rewrite::Flow;
use smallvec::SmallVec;

struct Repeater {
    /// By instruction, as are the rest: whether it is cheap, and all its users can absorb it.
    is_free: Vec<bool>,
    /// The latest block to have the instruction or a copy of it, and which that is.
    latest: Vec<(BlockId, InstId)>,
    homes: Vec<BlockId>,
}

pub fn run(body: &mut Body, flow: &Flow, _: Program) -> bool {
    if body.layout.len() == 1 {
        return false;
    }
    let mut is_free: Vec<_> = body.insts.iter().map(is_cheap).collect();
    for_each_use(body, |used, site| is_free[used.index()] &= absorbs(body, body[site.user].op, used));
    let mut repeater = Repeater { is_free, latest: vec![(NOWHERE, InstId(0)); body.insts.len()], homes: homes(body) };
    let (mut insts, mut changed) = (Vec::new(), false);
    for &block in flow.cfg.reverse_postorder() {
        insts.clear();
        for position in body[block].insts.clone() {
            repeater.place(body, block, body.order[position as usize], &mut insts);
        }
        if insts.len() > body.insts_of(block).len() {
            body.set_insts(block, &insts);
            changed = true;
        }
    }
    changed
}

fn is_cheap(inst: &Inst) -> bool {
    match inst.op {
        Op::Gep { index, .. } => index.is_constant(),
        Op::ICmp { .. } => inst.ty == Ty::I1,
        _ => false,
    }
}

fn absorbs(body: &Body, user: Op, used: InstId) -> bool {
    match user {
        Op::Load { .. } | Op::Store { .. } | Op::Call { .. } => body[used].ty == Ty::PTR,
        Op::Gep { index, .. } => !index.is_constant(),
        Op::CondBr { .. } | Op::Cast { op: CastOp::ZExt, .. } => true,
        Op::Select { condition, .. } => condition == used.into(),
        _ => false,
    }
}

impl Repeater {
    /// Appends `inst` to `insts`, after copies of those of its operands that are free and in other blocks.
    fn place(&mut self, body: &mut Body, block: BlockId, inst: InstId, insts: &mut Vec<InstId>) {
        let mut distant = SmallVec::<[InstId; 4]>::new();
        let is_distant =
            |used: &InstId| self.is_free.get(used.index()) == Some(&true) && self.homes[used.index()] != block;
        body.for_each_operand(inst, |operand| distant.extend(operand.as_inst().filter(is_distant)));
        for &used in &distant {
            if self.latest[used.index()].0 != block {
                let copy = body.create(body[used].op, body[used].ty, body.origin(used));
                self.latest[used.index()] = (block, copy);
                insts.push(copy);
            }
        }
        if !distant.is_empty() {
            body.for_each_operand_mut(inst, |operand| {
                if let Some(used) =
                    operand.as_inst().filter(|used| self.latest.get(used.index()).is_some_and(|it| it.0 == block))
                {
                    *operand = self.latest[used.index()].1.into();
                }
            });
        }
        insts.push(inst);
    }
}
