//! Sends the edges into a block that only jumps, perhaps after some phis, straight to its target.
//!
//! Such blocks form trees, as the ends of an `else if` chain do. Each tree is flattened into its root's phis at once.

use super::merge;
use crate::ir::analysis::Marks;
use crate::ir::*;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;

/// A block with more phis stays, as does one whose removal would add more edges to its target's phis.
const MAX_PHIS: usize = 16;
const MAX_NEW_PHI_EDGES: usize = 256;

type Edges = smallvec::SmallVec<[(BlockId, Value); 16]>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Untouched,
    Bypassed,
    /// It has gained edges, which the graph does not show yet.
    Target,
}

struct Bypasser<'a> {
    flow: &'a Flow,
    /// By block.
    roles: Vec<Role>,
    /// The blocks that have an edge to the target in hand.
    sources: Marks,
    redirections: Vec<(BlockId, BlockId, BlockId)>,
    candidates: Vec<BlockId>,
}

pub fn run(body: &mut Body, flow: &mut Flow, _: Program) -> bool {
    let order = flow.cfg.reverse_postorder();
    if !order[1..].iter().any(|&block| only_jumps(body, block)) {
        return false;
    }
    let roles = vec![Role::Untouched; body.blocks.len()];
    let mut bypasser =
        Bypasser { flow, roles, sources: Marks::default(), redirections: Vec::new(), candidates: Vec::new() };
    order.iter().rev().for_each(|&target| bypasser.visit(body, target));
    let mut redirections = bypasser.redirections;
    if redirections.is_empty() {
        return false;
    }
    body.redirect(&mut redirections);
    merge::after_dropping(body, flow, redirections.iter().map(|redirection| redirection.1));
    true
}

#[inline]
fn only_jumps(body: &Body, block: BlockId) -> bool {
    let is_empty = match *body.insts_of(block) {
        [.., last, _] => matches!(body[last].op, Op::Phi { .. }),
        _ => true,
    };
    is_empty && matches!(body[body.terminator(block)].op, Op::Br { .. }) && !body[block].address_taken
}

impl Bypasser<'_> {
    fn visit(&mut self, body: &mut Body, target: BlockId) {
        let cfg = &self.flow.cfg;
        self.candidates.extend(cfg.predecessors(target).iter().filter(|&&source| only_jumps(body, source)));
        if self.candidates.is_empty() || self.roles[target.index()] == Role::Bypassed {
            return self.candidates.clear();
        }
        self.sources.reset(body.blocks.len());
        cfg.predecessors(target).iter().for_each(|source| _ = self.sources.insert(source.index()));
        let (phis, is_header) = (body.phis(target).len(), self.flow.is_header(target));
        while let Some(block) = self.candidates.pop() {
            if !self.may_bypass(body, block, target, phis, is_header) {
                continue;
            }
            (self.roles[block.index()], self.roles[target.index()]) = (Role::Bypassed, Role::Target);
            for &source in cfg.predecessors(block) {
                self.sources.insert(source.index());
                self.redirections.push((source, block, target));
                self.candidates.extend(only_jumps(body, source).then_some(source));
            }
        }
        if self.roles[target.index()] == Role::Target {
            body.edit_phis(target, |body, phi| self.flatten(body, phi));
        }
    }

    fn may_bypass(&self, body: &Body, block: BlockId, target: BlockId, target_phis: usize, is_header: bool) -> bool {
        let (sources, own_phis) = (self.flow.cfg.predecessors(block), body.insts_of(block).len() - 1);
        if block == target
            || sources.is_empty()
            || self.roles[block.index()] != Role::Untouched
            || self.flow.is_header(block)
        {
            return false;
        }
        // A block that dominates its target may have its phis used beyond it.
        let may_dominate = is_header || self.flow.only_predecessor(target).is_some();
        if own_phis > if may_dominate { 0 } else { MAX_PHIS } || body[block].unlikely && !body[target].unlikely {
            return false;
        }
        // A loop keeps its one latch. A phi cannot tell two edges from one block apart.
        target_phis == 0
            || (sources.len() == 1 || !is_header)
                && (target_phis - 1) * (sources.len() - 1) <= MAX_NEW_PHI_EDGES
                && !sources.iter().any(|source| self.sources.contains(source.index()))
    }

    /// Replaces each edge of a phi that comes from a bypassed block by the edges into that block.
    fn flatten(&self, body: &mut Body, phi: InstId) {
        let mut pending: Edges = body.incoming(phi).iter().rev().copied().collect();
        let mut edges = Edges::new();
        while let Some((source, value)) = pending.pop() {
            if self.roles[source.index()] != Role::Bypassed {
                edges.push((source, value));
            } else if let Some(inner) = value.as_inst().filter(|inner| body.insts_of(source).contains(inner)) {
                pending.extend(body.incoming(inner).iter().rev().copied());
            } else {
                pending.extend(self.flow.cfg.predecessors(source).iter().rev().map(|&earlier| (earlier, value)));
            }
        }
        body[phi].op = body.phi(&edges);
    }
}
