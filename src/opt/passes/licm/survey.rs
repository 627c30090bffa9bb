//! What one loop writes, and which of its blocks are sure to run.

use crate::ir::analysis::LoopId;
use crate::ir::*;
use crate::opt::analysis::alias::{Aliases, Location, Region};
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;

/// A loop that writes more places is taken to write everywhere.
const MAX_WRITES: usize = 48;

pub struct Survey {
    /// In instructions.
    pub size: usize,
    /// The distinct regions written, each with the type of its plain store, or void.
    writes: Vec<(Region, Ty)>,
    /// The least and greatest places, in the dominator tree's preorder, of the blocks that start another iteration.
    latches: (u32, u32),
    /// The same for those and the blocks that leave the loop.
    ends: (u32, u32),
    /// The least rank of a block where control may stop for good.
    first_stop: u32,
}

/// What in a loop may write to a place.
pub enum Writers {
    None,
    /// Only plain stores of one type to exactly that place.
    Exact,
    Unknown,
}

/// Whether the program may never get past an operation, as with a call to `exit`.
pub fn may_stop(program: Program, op: Op) -> bool {
    match op {
        Op::Load { access, .. } | Op::Store { access, .. } => !access.is_plain(),
        _ => !op.is_terminator() && program.has_effect(op),
    }
}

impl Survey {
    pub fn of(body: &Body, flow: &Flow, aliases: &Aliases, program: Program, id: LoopId) -> Survey {
        let nowhere = (u32::MAX, 0);
        let mut survey = Survey { size: 0, writes: Vec::new(), latches: nowhere, ends: nowhere, first_stop: u32::MAX };
        for &block in flow.loops.blocks(id) {
            survey.note_edges(flow, id, block);
            survey.size += body.insts_of(block).len();
            for &inst in body.insts_of(block) {
                if may_stop(program, body[inst].op) {
                    survey.first_stop = survey.first_stop.min(flow.cfg.rank(block));
                }
                survey.note_write(body, aliases, inst);
            }
        }
        survey
    }

    fn note_edges(&mut self, flow: &Flow, id: LoopId, block: BlockId) {
        let place = flow.dominators.subtree(block).start;
        let widen = |bounds: &mut (u32, u32)| *bounds = (bounds.0.min(place), bounds.1.max(place));
        for &target in flow.cfg.successors(block) {
            if target == flow.loops[id].header {
                widen(&mut self.latches);
                widen(&mut self.ends);
            } else if !flow.loops.contains(id, target) {
                widen(&mut self.ends);
            } else if flow.cfg.rank(target) <= flow.cfg.rank(block) {
                // An inner cycle may never end.
                self.first_stop = self.first_stop.min(flow.cfg.rank(target));
            }
        }
    }

    fn note_write(&mut self, body: &Body, aliases: &Aliases, inst: InstId) {
        let region = aliases.writes(body, inst);
        if region == Region::Nothing || self.writes.len() > MAX_WRITES {
            return;
        }
        let ty = match body[inst].op {
            Op::Store { value, access, .. } if access.is_plain() => body.type_of(value),
            _ => Ty::VOID,
        };
        if !self.writes.contains(&(region, ty)) {
            self.writes.push((region, ty));
        }
    }

    pub fn writers(&self, location: &Location, ty: Ty) -> Writers {
        let mut overlapping = self.writes.iter().filter(|write| write.0.may_overlap(location));
        match (overlapping.next(), overlapping.next()) {
            _ if self.writes.len() > MAX_WRITES => Writers::Unknown,
            (None, _) => Writers::None,
            (Some(&only), None) if only == (Region::At(*location), ty) => Writers::Exact,
            _ => Writers::Unknown,
        }
    }

    /// Whether every iteration that is followed by another runs `block`.
    pub fn runs_each_time(&self, flow: &Flow, block: BlockId) -> bool {
        dominates_all(flow, block, self.latches)
    }

    /// Whether entering the loop is sure to lead to the start of `block`.
    pub fn is_certain_to_start(&self, flow: &Flow, block: BlockId) -> bool {
        dominates_all(flow, block, self.ends) && flow.cfg.rank(block) <= self.first_stop
    }
}

fn dominates_all(flow: &Flow, block: BlockId, (least, greatest): (u32, u32)) -> bool {
    let subtree = flow.dominators.subtree(block);
    subtree.contains(&least) && subtree.contains(&greatest)
}
