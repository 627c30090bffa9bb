//! The strategy of folding for `-O1`, which never computes a value twice unless that is free.
//!
//! Wishes are only noted. When the walk reaches the operand, it grants them if no user needs the value, all of them
//! are in the same block and, for a load, nothing is written in between. The values that are left are `Pending`.

use super::{MAX_DEPTH, Strategy, Walk, Wish, writes_memory};
use crate::ir::analysis::refill;
use crate::ir::*;
use crate::x86_64::plan::{Function, Location, Plan};

#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// The epoch in which the value would be computed, if folded.
    epoch: u32,
    depth: u8,
    wish: Option<Wish>,
    is_visited: bool,
    has_code: bool,
}

#[derive(Default)]
pub struct Deferred {
    /// By instruction.
    notes: Vec<Note>,
    /// Instructions that turned out to be needed after the walk had passed them.
    late: Vec<InstId>,
    /// Counts the ends of blocks and the writes to memory that have been passed.
    epoch: u32,
    /// The first epoch of this block.
    block_epoch: u32,
    /// The epoch and depth that the wishes of the current instruction carry.
    context: (u32, u8),
}

impl Deferred {
    pub fn run(&mut self, function: Function, plan: &mut Plan) {
        let body = function.body;
        plan.reset(function);
        refill(&mut self.notes, body.insts.len(), Note::default());
        self.epoch = 0;
        let Plan { order, locations, frame, edges, emitted, .. } = plan;
        let state = std::mem::take(self);
        let mut walk = Walk { function, insts: &body.insts, locations, frame, above: &[], state };
        walk.blocks(&order.blocks);
        *self = walk.state;
        for &block in &order.blocks {
            let has_code = |inst: &&InstId| self.notes[inst.index()].has_code;
            body.insts_of(block).iter().rev().filter(has_code).for_each(|&inst| emitted.prepend(inst));
            emitted.close(block);
        }
        edges.collect(body, &order.blocks, |phi| locations[phi.index()] != Location::Unused);
    }
}

impl Walk<'_, Deferred> {
    fn blocks(&mut self, blocks: &[BlockId]) {
        let body = self.function.body;
        // The walk reaches a loop's phis after their operands, too late for those to fold anything.
        for &phi in blocks.iter().flat_map(|&block| body.phis(block)) {
            body.incoming(phi).iter().for_each(|&(_, value)| self.need(value));
        }
        for &block in blocks.iter().rev() {
            self.state.epoch += 1;
            self.state.block_epoch = self.state.epoch;
            self.above = body.insts_of(block);
            while let Some(&inst) = self.above.split_off_last() {
                self.reach(inst);
            }
        }
        while let Some(inst) = self.state.late.pop() {
            self.reach(inst);
        }
    }

    fn reach(&mut self, inst: InstId) {
        let definition = &self.insts[inst.index()];
        self.state.notes[inst.index()].is_visited = true;
        let (note, has_effect) = (self.state.notes[inst.index()], writes_memory(&definition.op));
        let oldest_epoch = if note.wish == Some(Wish::Operand) { self.state.epoch } else { self.state.block_epoch };
        match (self.locations[inst.index()], note.wish) {
            (Location::Folded, Some(wish)) if note.epoch >= oldest_epoch => {
                self.state.context = (note.epoch, note.depth);
                return self.visit_folded(definition.op, wish);
            }
            (Location::Folded | Location::Pending, _) => self.locations[inst.index()] = Location::Pending,
            (Location::Unused, _) if has_effect && self.always_writes_result(definition) => {
                self.locations[inst.index()] = Location::Pending;
            }
            (Location::Unused, _) if has_effect || definition.op.is_terminator() => {}
            _ => return,
        }
        self.state.epoch += u32::from(has_effect);
        self.state.context = (self.state.epoch, 0);
        self.state.notes[inst.index()].has_code = self.visit(inst);
    }
}

impl Strategy for Walk<'_, Deferred> {
    #[inline]
    fn need(&mut self, value: Value) {
        let Some(index) = self.function.index(value) else { return };
        if let Location::Unused | Location::Folded = self.locations[index] {
            self.locations[index] = Location::Pending;
            if self.state.notes.get(index).is_some_and(|note| note.is_visited) {
                self.state.late.push(InstId::new(index));
            }
        }
    }

    fn wish(&mut self, inst: InstId, wish: Wish) -> bool {
        let (note, location) = (&mut self.state.notes[inst.index()], &mut self.locations[inst.index()]);
        let (epoch, depth) = (self.state.context.0, self.state.context.1 + 1);
        let can_repeat = note.wish == Some(wish) && matches!(wish, Wish::Address | Wish::Condition);
        match *location {
            _ if note.is_visited || depth > MAX_DEPTH => self.need(inst.into()),
            Location::Unused => {
                (*location, *note) = (Location::Folded, Note { wish: Some(wish), epoch, depth, ..*note })
            }
            Location::Folded if can_repeat => (note.epoch, note.depth) = (note.epoch.min(epoch), note.depth.max(depth)),
            _ => self.need(inst.into()),
        }
        false
    }

    /// Only the first cast of a chain becomes an alias, so that following one is quick.
    fn alias(&mut self, inst: InstId, source: Value) -> bool {
        use CastOp::*;
        let is_first =
            !matches!(self.function.body.op_of(source), Some(Op::Cast { op: Trunc | PtrToInt | IntToPtr, .. }));
        if is_first {
            self.locations[inst.index()] = Location::Alias(source);
        }
        is_first
    }
}
