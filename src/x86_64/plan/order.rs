//! The order in which blocks are emitted, and an estimate of how often each runs.
//!
//! Without optimisation the order is the source's. With it, a block follows all its predecessors but those that
//! close a loop; the blocks of a loop stay together; a branch falls through to its likelier side; and cold blocks
//! go last.

use super::Function;
use crate::ir::analysis::{Cfg, Dominators, Loops, refill};
use crate::ir::*;
use std::collections::BinaryHeap;

/// How many times a loop is taken to run for each time that it is entered.
const ITERATIONS: f32 = 8.0;

/// How much less likely an edge is than its sibling: if it leads to a cold block, or needs two values to be equal.
const COLD_ODDS: f32 = 1.0 / 512.0;
const EQUALITY_ODDS: f32 = 0.6;

/// Frequencies stay in this range however deep loops and conditions nest.
const FREQUENCY_RANGE: (f32, f32) = (1e-6, 1e12);

const UNPLACED: u32 = u32::MAX;

#[derive(Default)]
pub struct Order {
    pub blocks: Vec<BlockId>,
    /// The block that ends in `indirectbr`. Lowering sends every `goto *` of a function through one.
    pub computed_goto: Option<BlockId>,
    /// By block, if any are left out because they only jump on: where to go in its place.
    shortcuts: Vec<BlockId>,
    /// The rest is only filled when optimising. Tables are by block, unless they say otherwise.
    pub cfg: Cfg,
    pub loops: Loops,
    dominators: Dominators,
    ranks: Vec<u32>,
    /// By rank.
    loop_changes: Vec<u32>,
    frequencies: Vec<f32>,
    is_cold: Vec<bool>,
}

impl Order {
    pub(super) fn compute(&mut self, function: Function, optimize: bool) {
        let body = function.body;
        let is_computed = |block: &BlockId| matches!(body[body.terminator(*block)].op, Op::IndirectBr { .. });
        self.computed_goto = if body.tables.is_empty() { None } else { body.layout.iter().copied().find(is_computed) };
        self.blocks.clear();
        self.shortcuts.clear();
        if !optimize {
            return self.keep_source_order(body);
        }
        self.cfg.compute(function.body);
        self.dominators.compute(&self.cfg);
        self.loops.compute(&self.cfg, &self.dominators);
        self.find_cold_blocks(function);
        self.estimate_frequencies(function.body);
        self.place_blocks(function.body);
        self.loop_changes.clear();
        for run in self.blocks.chunk_by(|&a, &b| self.loops.innermost(a) == self.loops.innermost(b)) {
            let end = self.loop_changes.len() + run.len();
            self.loop_changes.resize(end, end as u32);
        }
    }

    /// The first rank after this one whose block has another innermost loop, or else the number of blocks.
    pub fn next_in_other_loop(&self, rank: usize) -> usize {
        self.loop_changes[rank] as usize
    }

    /// Leaves out the blocks that only jump on, unless a debugger may want to stop there.
    fn keep_source_order(&mut self, body: &Body) {
        if body.debug.is_some() {
            return self.blocks.extend(&body.layout);
        }
        const UNSEEN: BlockId = BlockId(u32::MAX);
        self.shortcuts.resize(body.blocks.len(), UNSEEN);
        let shortcuts = &mut self.shortcuts[..];
        for &block in body.layout[1..].iter().rev() {
            let mut destination = block;
            if let Some(next) = only_jumps_to(body, block).filter(|_| shortcuts[block.index()] == UNSEEN) {
                // Going backwards, a block that is jumped back to has not been seen yet. It now has to stay.
                destination = if shortcuts[next.index()] == UNSEEN { next } else { shortcuts[next.index()] };
                shortcuts[next.index()] = destination;
            }
            shortcuts[block.index()] = destination;
            if destination == block {
                self.blocks.push(block);
            }
        }
        self.blocks.push(body.entry());
        self.blocks.reverse();
    }

    /// The block that stands for the target of a branch in the code.
    #[inline]
    pub fn emitted(&self, block: BlockId) -> BlockId {
        self.shortcuts.get(block.index()).copied().unwrap_or(block)
    }

    /// The place of a reachable block in `blocks`.
    #[inline]
    pub fn rank(&self, block: BlockId) -> u32 {
        self.ranks[block.index()]
    }

    /// How often a block runs for each call of the function.
    #[inline]
    pub fn frequency(&self, block: BlockId) -> f32 {
        self.frequencies[block.index()]
    }

    /// How often the loop with this header is entered.
    pub fn entry_frequency(&self, header: BlockId) -> f32 {
        self.frequency(header) / ITERATIONS
    }

    pub fn is_cold(&self, block: BlockId) -> bool {
        self.is_cold[block.index()]
    }

    pub fn is_loop_header(&self, block: BlockId) -> bool {
        self.loops.innermost(block).is_some_and(|id| self.loops[id].header == block)
    }

    pub fn is_worth_aligning(&self, block: BlockId) -> bool {
        self.is_loop_header(block) && !self.is_cold(block) && self.computed_goto != Some(block)
    }

    fn is_forward(&self, from: BlockId, to: BlockId) -> bool {
        self.cfg.rank(from) < self.cfg.rank(to)
    }

    /// A block is cold if the program says so, if it is bound for `abort` or the like while its predecessor is not,
    /// or if only cold blocks lead to it.
    fn find_cold_blocks(&mut self, function: Function) {
        let Function { module, body, .. } = function;
        let calls_cold = |&inst: &InstId| match body[inst].op {
            Op::Call { callee, .. } => {
                module.called(callee).is_some_and(|f| f.attributes.contains(FunctionAttributes::COLD))
            }
            _ => false,
        };
        let mut is_doomed = vec![false; body.blocks.len()];
        for &block in self.cfg.reverse_postorder().iter().rev() {
            let successors = self.cfg.successors(block);
            is_doomed[block.index()] = body[body.terminator(block)].op == Op::Unreachable
                || !successors.is_empty() && successors.iter().all(|next| is_doomed[next.index()])
                || body.insts_of(block).iter().any(calls_cold);
        }
        refill(&mut self.is_cold, body.blocks.len(), false);
        for &block in &self.cfg.reverse_postorder()[1..] {
            let mut sources = self.cfg.predecessors(block).iter().filter(|&&source| self.is_forward(source, block));
            let is_cold_edge =
                |source: &BlockId| self.is_cold(*source) || is_doomed[block.index()] && !is_doomed[source.index()];
            self.is_cold[block.index()] = body[block].unlikely || sources.all(is_cold_edge);
        }
    }

    /// The likelihood of an edge, relative to the others from its block.
    fn odds(&self, body: &Body, from: BlockId, to: BlockId) -> f32 {
        let leaves_loop = self.loops.innermost(from).is_some_and(|id| !self.loops.contains(id, to));
        let if_equal = match body[body.terminator(from)].op {
            Op::CondBr { condition, if_true, if_false } => match condition.as_inst().map(|test| body[test].op) {
                Some(Op::ICmp { predicate: IntPredicate::Eq, .. }) => Some(if_true),
                Some(Op::ICmp { predicate: IntPredicate::Ne, .. }) => Some(if_false),
                _ => None,
            },
            _ => None,
        };
        match () {
            _ if self.is_cold(to) && !self.is_cold(from) => COLD_ODDS,
            _ if leaves_loop => 1.0 / (ITERATIONS - 1.0),
            _ if if_equal == Some(to) && self.is_forward(from, to) => EQUALITY_ODDS,
            _ => 1.0,
        }
    }

    fn estimate_frequencies(&mut self, body: &Body) {
        refill(&mut self.frequencies, body.blocks.len(), 0.0);
        self.frequencies[body.entry().index()] = 1.0;
        for &block in self.cfg.reverse_postorder() {
            // The exits of a loop can add up to more than went in, so a block is held to its loop's frequency.
            let is_header = self.is_loop_header(block);
            let innermost = self.loops.innermost(block);
            let around = if is_header { innermost.and_then(|id| self.loops[id].parent) } else { innermost };
            let arriving = self.frequency(block).min(around.map_or(1.0, |id| self.frequency(self.loops[id].header)));
            let frequency =
                (arriving * if is_header { ITERATIONS } else { 1.0 }).clamp(FREQUENCY_RANGE.0, FREQUENCY_RANGE.1);
            self.frequencies[block.index()] = frequency;

            let total: f32 = self.cfg.successors(block).iter().map(|&next| self.odds(body, block, next)).sum();
            for &next in self.cfg.successors(block) {
                if self.is_forward(block, next) {
                    self.frequencies[next.index()] += frequency * self.odds(body, block, next) / total;
                }
            }
        }
    }

    /// Whether `to` waits for `from` to be placed.
    fn waits_for(&self, from: BlockId, to: BlockId) -> bool {
        self.is_forward(from, to) && (self.is_cold(to) || !self.is_cold(from))
    }

    fn place_blocks(&mut self, body: &Body) {
        let mut waiting = vec![0u32; body.blocks.len()];
        for &block in self.cfg.reverse_postorder() {
            for &next in self.cfg.successors(block) {
                waiting[next.index()] += u32::from(self.waits_for(block, next));
            }
        }
        refill(&mut self.ranks, body.blocks.len(), UNPLACED);
        // The next block is warm if possible, then in the innermost loop, then the last to have become ready.
        let mut ready = BinaryHeap::from([((true, 0, 0, 0, 0), body.entry())]);
        while let Some((_, block)) = ready.pop() {
            let rank = self.blocks.len() as u32;
            self.ranks[block.index()] = rank;
            self.blocks.push(block);
            for &next in self.cfg.successors(block).iter().filter(|&&next| self.waits_for(block, next)) {
                waiting[next.index()] -= 1;
                if waiting[next.index()] == 0 {
                    let depth = self.loops.depth(next) - u32::from(self.is_loop_header(next));
                    let odds = self.odds(body, block, next).to_bits();
                    ready.push(((!self.is_cold(next), depth, rank, odds, !self.cfg.rank(next)), next));
                }
            }
        }
    }
}

/// Where a block goes if it does nothing else, not even set a phi, and nothing needs its address.
#[inline]
fn only_jumps_to(body: &Body, block: BlockId) -> Option<BlockId> {
    if body[block].insts.len() != 1 || body[block].address_taken {
        return None;
    }
    let Op::Br { target } = body[body.terminator(block)].op else { return None };
    body.phis(target).is_empty().then_some(target)
}
