//! Replaces a branch whose arms compute a little and then meet by code that runs both and selects.

use super::merge;
use crate::ir::*;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;
use smallvec::SmallVec;

/// How many instructions each arm may have, and how many selects may take the branch's place.
const MAX_ARM_SIZE: usize = 2;
const MAX_SELECTS: usize = 2;

/// A join with more edges is left alone, so that searching its phis stays cheap.
const MAX_JOIN_EDGES: usize = 8;

/// A branch in `head` that comes together again in `join`.
struct Diamond {
    head: BlockId,
    condition: Value,
    /// The source of the edge into `join` when the condition is true, and when it is false. One may be `head`.
    sides: [BlockId; 2],
    join: BlockId,
}

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    let mut arms = Vec::new();
    // Backwards, so that an inner branch is gone by the time that the one around it is looked at.
    for &head in flow.cfg.reverse_postorder().iter().rev() {
        if let Some(diamond) = Diamond::at(body, flow, program, head).filter(|diamond| diamond.has_few_selects(body)) {
            diamond.flatten(body);
            arms.extend(diamond.arms());
        }
    }
    if !arms.is_empty() {
        merge::after_dropping(body, flow, arms.iter().copied());
    }
    !arms.is_empty()
}

/// Where a block jumps, if it is cheap and safe to run when it was not to be.
fn arm_target(body: &Body, flow: &Flow, program: Program, block: BlockId) -> Option<BlockId> {
    let (&last, rest) = body.insts_of(block).split_last().filter(|(_, rest)| rest.len() <= MAX_ARM_SIZE)?;
    let Op::Br { target } = body[last].op else { return None };
    let is_cheap = |&inst: &InstId| {
        use BinaryOp::*;
        let Inst { op, ty } = body[inst];
        let is_slow = matches!(op, Op::Call { .. } | Op::Binary { op: SDiv | UDiv | SRem | URem, .. });
        // Floating arithmetic also raises exceptions that a program can test for.
        let is_floating =
            ty.is_float() || matches!(op, Op::FCmp { .. } | Op::Cast { op: CastOp::FpToSi | CastOp::FpToUi, .. });
        program.is_speculatable(body, op) && !is_slow && !is_floating && !ty.is_derived()
    };
    let is_private = flow.only_predecessor(block).is_some() && !body[block].address_taken && !body[block].unlikely;
    (is_private && rest.iter().all(is_cheap)).then_some(target)
}

impl Diamond {
    fn at(body: &Body, flow: &Flow, program: Program, head: BlockId) -> Option<Diamond> {
        let Op::CondBr { condition, if_true, if_false } = body[body.terminator(head)].op else { return None };
        let (sides, join) = match [if_true, if_false].map(|arm| arm_target(body, flow, program, arm)) {
            [Some(first), Some(second)] if first == second => ([if_true, if_false], first),
            [Some(target), _] if target == if_false => ([if_true, head], if_false),
            [_, Some(target)] if target == if_true => ([head, if_false], if_true),
            _ => return None,
        };
        (flow.cfg.predecessors(join).len() <= MAX_JOIN_EDGES).then_some(Diamond { head, condition, sides, join })
    }

    fn arms(&self) -> impl Iterator<Item = BlockId> {
        self.sides.into_iter().filter(|&side| side != self.head)
    }

    fn values(&self, body: &Body, phi: InstId) -> [Value; 2] {
        self.sides.map(|side| body.incoming_from(phi, side).expect("a phi has every edge of its block"))
    }

    /// Only integers and pointers have a conditional move. Floats have a minimum and a maximum.
    fn has_few_selects(&self, body: &Body) -> bool {
        let differs = |&&phi: &&InstId| matches!(self.values(body, phi), [first, second] if first != second);
        let is_movable = |ty: Ty| ty == Ty::PTR || ty.int_bits().is_some_and(|bits| bits <= 64);
        let mut differing = body.phis(self.join).iter().filter(differs).enumerate();
        differing
            .all(|(count, &phi)| count < MAX_SELECTS && (is_movable(body[phi].ty) || self.picks_extreme(body, phi)))
    }

    fn picks_extreme(&self, body: &Body, phi: InstId) -> bool {
        let Some(Op::FCmp { predicate, left, right }) = self.condition.as_inst().map(|test| body[test].op) else {
            return false;
        };
        matches!(predicate, FloatPredicate::Olt | FloatPredicate::Ogt)
            && matches!(body[phi].ty, Ty::FLOAT | Ty::DOUBLE)
            && [[left, right], [right, left]].contains(&self.values(body, phi))
    }

    fn flatten(&self, body: &mut Body) {
        let mut insts = SmallVec::<[InstId; 8]>::new();
        for arm in self.arms() {
            let jump = body.terminator(arm);
            insts.extend(body.insts_of(arm).iter().copied().filter(|&inst| inst != jump));
            body.set_insts(arm, &[jump]);
        }
        body.edit_phis(self.join, |body, phi| {
            let [mut value, if_false] = self.values(body, phi);
            if value != if_false {
                let select = Op::Select { condition: self.condition, if_true: value, if_false };
                insts.push(body.create(select, body[phi].ty, body.origin(phi)));
                value = insts[insts.len() - 1].into();
            }
            body.retain_incoming(phi, |edge| {
                let is_second = edge.0 == self.sides[1];
                if edge.0 == self.sides[0] {
                    *edge = (self.head, value);
                }
                !is_second
            });
        });
        let branch = body.terminator(self.head);
        body[branch].op = Op::Br { target: self.join };
        body.insert_before_terminator(self.head, &insts);
    }
}
