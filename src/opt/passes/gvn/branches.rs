//! The comparisons that are known to hold, because the only way to a block is through a branch on them.

use crate::ir::*;
use crate::opt::analysis::conditions::Comparison;
use crate::opt::rewrite::Flow;
use rustc_hash::FxHashMap;

/// How many of the latest facts about a value are consulted.
const MAX_CONSULTED: usize = 4;

/// How deep in `&&` and `||` a condition is taken apart.
const MAX_DEPTH: u32 = 3;

#[derive(Clone, Copy)]
struct Fact {
    comparison: Comparison,
    /// It holds wherever this block dominates.
    block: BlockId,
    /// The fact before this about the same value. Its block dominates this one's.
    previous: Option<u32>,
}

pub struct Branches<'a> {
    flow: &'a Flow,
    facts: Vec<Fact>,
    /// By the left operand.
    latest: FxHashMap<Value, Option<u32>>,
}

impl<'a> Branches<'a> {
    pub fn new(flow: &'a Flow) -> Self {
        Branches { flow, facts: Vec::new(), latest: FxHashMap::default() }
    }

    pub fn enter(&mut self, body: &Body, block: BlockId) {
        let Some(source) = self.flow.only_predecessor(block) else { return };
        if let Op::CondBr { condition, if_true, .. } = body[body.terminator(source)].op {
            self.learn(body, block, condition, block == if_true, MAX_DEPTH);
        }
    }

    fn learn(&mut self, body: &Body, block: BlockId, condition: Value, holds: bool, depth: u32) {
        let comparison = Comparison::of(body, condition, holds);
        self.add(block, comparison);
        self.add(block, comparison.swapped());
        let parts = match (body.op_of(condition), holds) {
            (Some(Op::Binary { op: BinaryOp::And, left, right, .. }), true)
            | (Some(Op::Binary { op: BinaryOp::Or, left, right, .. }), false)
            | (Some(Op::Select { condition: left, if_true: right, if_false: Value::FALSE }), true)
            | (Some(Op::Select { condition: left, if_true: Value::TRUE, if_false: right }), false) => [left, right],
            _ => return,
        };
        if depth > 0 {
            parts.into_iter().for_each(|part| self.learn(body, block, part, holds, depth - 1));
        }
    }

    fn add(&mut self, block: BlockId, comparison: Comparison) {
        if !comparison.left.is_constant() {
            let previous = self.latest_in(block, comparison.left);
            self.latest.insert(comparison.left, Some(self.facts.len() as u32));
            self.facts.push(Fact { comparison, block, previous });
        }
    }

    /// The latest fact about `value` that holds in `block`. Those of blocks that the walk has left are forgotten.
    fn latest_in(&mut self, block: BlockId, value: Value) -> Option<u32> {
        let latest = self.latest.get_mut(&value)?;
        while !self.flow.dominators.dominates(self.facts[(*latest)? as usize].block, block) {
            *latest = self.facts[(*latest)? as usize].previous;
        }
        *latest
    }

    /// The outcome of a comparison in `block`, if it is known.
    pub fn decide(&mut self, body: &Body, block: BlockId, asked: Comparison) -> Option<bool> {
        let latest = self.latest_in(block, asked.left);
        let chain = std::iter::successors(latest, |&index| self.facts[index as usize].previous);
        chain.take(MAX_CONSULTED).find_map(|index| self.facts[index as usize].comparison.implies(body, asked))
    }
}
