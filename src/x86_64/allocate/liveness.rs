//! Numbers the instructions in the order of their blocks, and finds the ranges in which each value is live.
//!
//! Each value is traced back from its uses to its definition, so the result is exact, holes included. That can take
//! time proportional to values times blocks, so there is a budget, and a function that exceeds it is given up.

use crate::ir::analysis::{Groups, Marks, refill};
use crate::ir::{BlockId, InstId, Op};
use crate::x86_64::machine::RegSet;
use crate::x86_64::plan::{Function, Location, Plan, clobbers};

/// An instruction at position `p` reads at `p`, destroys registers at `p + 1` and writes its result at `p + 2`.
pub const STEP: u32 = 4;
const DESTROYS: u32 = 1;
const WRITES: u32 = 2;

/// How many live blocks may be visited for each instruction, and for any function.
const BUDGET: (usize, usize) = (24, 200_000);

/// Half-open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub start: u32,
    pub end: u32,
}

/// A place where a value is read or written.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub block: BlockId,
    pub position: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Clobber {
    pub at: Touch,
    pub inst: InstId,
    pub regs: RegSet,
}

#[derive(Default)]
pub struct Liveness {
    /// The first position of each block, by its rank, and then the end of the last.
    pub block_starts: Vec<u32>,
    /// In the order of their positions.
    pub clobbers: Vec<Clobber>,
    /// These are by value.
    pub definitions: Vec<Option<Touch>>,
    pub uses: Groups<Touch>,
    pub ranges: Groups<Range>,
    /// The blocks that a value enters from their predecessors.
    pub live_in: Groups<BlockId>,
    entered: Marks,
    worklist: Vec<BlockId>,
    pieces: Vec<Range>,
}

impl Liveness {
    /// Returns whether the budget was enough.
    pub fn compute(&mut self, function: Function, plan: &Plan) -> bool {
        self.number(function, plan);
        let mut budget = BUDGET.0 * function.body.insts.len() + BUDGET.1;
        let mut pending = (0..function.value_count()).filter(|&value| plan.locations[value] == Location::Pending);
        let is_complete = pending.all(|value| {
            let work = self.trace(function, plan, value);
            budget = budget.saturating_sub(work);
            budget > 0
        });
        self.ranges.finish(function.value_count());
        self.live_in.finish(function.value_count());
        is_complete
    }

    fn number(&mut self, function: Function, plan: &Plan) {
        let body = function.body;
        self.block_starts.clear();
        self.clobbers.clear();
        refill(&mut self.definitions, body.insts.len(), None);
        self.definitions.resize(function.value_count(), Some(Touch { block: body.entry(), position: 0 }));
        let mut position = 0;
        for &block in &plan.order.blocks {
            let start = position;
            self.block_starts.push(start);
            for &inst in body.insts_of(block) {
                if let Op::Phi { .. } = body[inst].op {
                    self.definitions[inst.index()] = Some(Touch { block, position: start });
                } else if plan.is_emitted(inst) {
                    position += STEP;
                    self.note_instruction(function, plan, inst, Touch { block, position });
                }
            }
            position += STEP;
            for copy in plan.edges.leaving(block) {
                let at_end = Touch { block, position: position - 1 };
                plan.for_each_input_of(function, copy.source, &mut |value| self.uses.add(value, at_end));
            }
        }
        self.block_starts.push(position);
        self.uses.finish(function.value_count());
    }

    fn note_instruction(&mut self, function: Function, plan: &Plan, inst: InstId, at: Touch) {
        plan.for_each_input(function, inst, &mut |value| self.uses.add(value, at));
        self.definitions[inst.index()] = Some(Touch { position: at.position + WRITES, ..at });
        let regs = clobbers(function, inst);
        if !regs.is_empty() {
            self.clobbers.push(Clobber { at: Touch { position: at.position + DESTROYS, ..at }, inst, regs });
        }
    }

    /// Finds the ranges of one value, and returns how much work that was.
    fn trace(&mut self, function: Function, plan: &Plan, value: usize) -> usize {
        let Some(definition) = self.definitions[value] else { return 0 };
        let span = |block: BlockId| &self.block_starts[plan.order.rank(block) as usize..];
        let start_in = |block: BlockId| if block == definition.block { definition.position } else { span(block)[0] };
        self.entered.reset(function.body.blocks.len());
        self.entered.insert(definition.block.index());
        self.pieces.push(Range { start: definition.position, end: definition.position + 1 });
        for used in &self.uses[value] {
            self.pieces.push(Range { start: start_in(used.block), end: used.position + 1 });
            self.worklist.extend(self.entered.insert(used.block.index()).then_some(used.block));
        }
        while let Some(block) = self.worklist.pop() {
            self.live_in.add(value, block);
            for &source in plan.order.cfg.predecessors(block) {
                if plan.order.cfg.is_reachable(source) {
                    self.pieces.push(Range { start: start_in(source), end: span(source)[1] });
                    self.worklist.extend(self.entered.insert(source.index()).then_some(source));
                }
            }
        }
        let work = self.pieces.len();
        self.pieces.sort_unstable();
        self.pieces.dedup_by(join);
        self.pieces.drain(..).for_each(|range| self.ranges.add(value, range));
        work
    }

    /// The rank of the block that holds a position.
    pub fn rank_at(&self, position: u32) -> usize {
        self.block_starts.partition_point(|&start| start <= position) - 1
    }

    /// Which of `clobbers` fall inside a range.
    pub fn clobbers_in(&self, range: Range) -> std::ops::Range<usize> {
        let before = |position: u32| self.clobbers.partition_point(|clobber| clobber.at.position < position);
        before(range.start)..before(range.end)
    }
}

/// Extends `earlier` over `later` if the two touch, for `dedup_by`.
pub fn join(later: &mut Range, earlier: &mut Range) -> bool {
    let touches = later.start <= earlier.end;
    if touches {
        earlier.end = earlier.end.max(later.end);
    }
    touches
}

impl Range {
    pub fn at(position: u32) -> Range {
        Range { start: position, end: position + 1 }
    }
}
