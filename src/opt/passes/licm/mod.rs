//! Loop-invariant code motion: moves what is the same on every iteration to just before its loop.
//!
//! ```text
//! entry:                                      entry:  %mul = mul i32 %a, %b
//! loop:   %mul = mul i32 %a, %b         =>            %0 = load i32, ptr @sum
//!         %0 = load i32, ptr @sum             loop:   %1 = phi i32 [ %0, %entry ], [ %add, %loop ]
//!         %add = add i32 %0, %mul                     %add = add i32 %1, %mul
//!         store i32 %add, ptr @sum                    store i32 %add, ptr @sum
//! ```
//!
//! An instruction moves if it cannot trap, or if the loop was sure to run it. A load moves only if nothing in the
//! loop may write there. If all that writes there are stores to exactly that place, the value is carried round the
//! loop in a phi. Those stores stay, as moving one could write memory that the program does not (C11 5.1.2.4).
//!
//! Inner loops go first, so code moves as far out as it can. Linear time: loops nested very deep are left alone.

mod survey;

use crate::ir::analysis::LoopId;
use crate::ir::*;
use crate::opt::analysis::alias::Aliases;
use crate::opt::analysis::effects::{Memory, Program};
use crate::opt::analysis::uses::homes;
use crate::opt::rewrite::{Flow, Promoter, add_preheaders, preheader};
use survey::{Survey, Writers};

/// In a larger loop, such as an interpreter's, only what every iteration runs is worth a register.
const MAX_SMALL_LOOP: usize = 150;

/// How many values one loop carries in place of loads.
const MAX_CARRIED: usize = 6;

struct Hoister<'a> {
    body: &'a mut Body,
    flow: &'a Flow,
    program: Program<'a>,
    aliases: &'a Aliases<'a>,
    /// Made when it is first needed.
    promoter: Option<Promoter<'a>>,
    /// By instruction. New phis have no entry.
    homes: Vec<BlockId>,
    changed: bool,
}

/// The work on one loop.
struct Visit {
    id: LoopId,
    preheader: BlockId,
    survey: Survey,
    hoisted: Vec<InstId>,
    carried: usize,
}

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    if !flow.has_cycle() {
        return false;
    }
    let has_new_blocks = add_preheaders(body, flow);
    let (flow, aliases) = (flow.with_loops(), &Aliases::of(body, program));
    let homes = homes(body);
    let mut hoister = Hoister { body, flow, program, aliases, promoter: None, homes, changed: false };
    flow.loops.ids().for_each(|id| hoister.visit_loop(id));
    let Hoister { body, promoter, changed, .. } = hoister;
    if let Some(promoter) = promoter {
        promoter.finish(body);
    }
    changed || has_new_blocks
}

impl Hoister<'_> {
    fn visit_loop(&mut self, id: LoopId) {
        let (Some(preheader), Some(blocks)) = (preheader(self.flow, id), self.flow.blocks_to_scan(id)) else { return };
        let survey = Survey::of(self.body, self.flow, self.aliases, self.program, id);
        let mut visit = Visit { id, preheader, survey, hoisted: Vec::new(), carried: 0 };
        for &block in self.flow.loops.own_blocks(id) {
            let is_hot = visit.survey.size <= MAX_SMALL_LOOP || visit.survey.runs_each_time(self.flow, block);
            if is_hot && !self.body[block].unlikely {
                self.visit_block(&mut visit, block);
            }
        }
        if !visit.hoisted.is_empty() {
            for &block in blocks {
                self.body.retain_insts(block, |_, inst| self.homes[inst.index()] == block);
            }
            self.body.insert_before_terminator(preheader, &visit.hoisted);
            self.changed = true;
        }
    }

    fn visit_block(&mut self, visit: &mut Visit, block: BlockId) {
        let mut is_certain = visit.survey.is_certain_to_start(self.flow, block);
        for position in self.body[block].insts.clone() {
            let inst = self.body.order[position as usize];
            let op = self.body[inst].op;
            let may_move = match op {
                Op::Load { access, .. } => access.is_plain(),
                _ if is_free(op) => false,
                Op::Binary { .. } if is_certain => true,
                Op::Call { .. } if is_certain && !self.program.has_effect(op) => {
                    self.program.memory(op) == Memory::Untouched
                }
                _ => self.program.is_speculatable(self.body, op),
            };
            if may_move && self.has_invariant_operands(visit.id, inst, true) {
                match op {
                    Op::Load { .. } => self.visit_load(visit, inst, is_certain),
                    _ => self.hoist(visit, inst),
                }
            }
            is_certain &= !survey::may_stop(self.program, op);
        }
    }

    fn is_inside(&self, id: LoopId, inst: InstId) -> bool {
        self.homes.get(inst.index()).is_none_or(|&home| self.flow.loops.contains(id, home))
    }

    /// `through_free`: an operand may also be a free instruction that was left in the loop, and can come along.
    fn has_invariant_operands(&self, id: LoopId, inst: InstId, through_free: bool) -> bool {
        let mut all = true;
        self.body.for_each_operand(inst, |operand| {
            if let Some(used) = operand.as_inst().filter(|&used| all && self.is_inside(id, used)) {
                all = through_free && is_free(self.body[used].op) && self.has_invariant_operands(id, used, false);
            }
        });
        all
    }

    fn hoist(&mut self, visit: &mut Visit, inst: InstId) {
        let mut left_behind = smallvec::SmallVec::<[_; 2]>::new();
        self.body.for_each_operand(inst, |operand| left_behind.extend(operand.as_inst()));
        for moved in left_behind.into_iter().chain([inst]) {
            if self.is_inside(visit.id, moved) {
                self.homes.resize(self.homes.len().max(moved.index() + 1), self.flow.loops[visit.id].header);
                self.homes[moved.index()] = visit.preheader;
                visit.hoisted.push(moved);
            }
        }
    }

    fn visit_load(&mut self, visit: &mut Visit, load: InstId, is_certain: bool) {
        let (Some(location), Inst { op, ty }) = (self.aliases.accessed(self.body, load), self.body[load]) else {
            return;
        };
        // A vector's load may also trap on its alignment.
        if !is_certain && (ty.is_derived() || !self.aliases.is_dereferenceable(self.body, &location)) {
            return;
        }
        match visit.survey.writers(&location, ty) {
            Writers::None => self.hoist(visit, load),
            Writers::Exact if visit.carried < MAX_CARRIED => {
                visit.carried += 1;
                let is_there = |inst| {
                    self.aliases.accessed(self.body, inst) == Some(location)
                        && (self.body[inst].ty == ty || self.body[inst].ty == Ty::VOID)
                        && self.is_inside(visit.id, inst)
                };
                let blocks = self.flow.loops.blocks(visit.id).iter();
                let insts = blocks.flat_map(|&block| self.body.insts_of(block).iter().map(move |&inst| (block, inst)));
                let accesses: Vec<_> = insts.filter(|&(_, inst)| is_there(inst)).collect();
                let origin = self.body.origin(load);
                let first = self.body.create(op, ty, origin);
                self.hoist(visit, first);
                let promoter = self.promoter.get_or_insert_with(|| Promoter::new(self.body, self.flow));
                promoter.promote(self.body, origin, Some((visit.preheader, first.into())), &accesses);
            }
            _ => {}
        }
    }
}

/// Whether a back end folds an operation into its user, so that hoisting it alone would only take up a register.
fn is_free(op: Op) -> bool {
    match op {
        Op::Gep { index, .. } => index.is_constant(),
        _ => matches!(op, Op::ICmp { .. } | Op::FCmp { .. }),
    }
}
