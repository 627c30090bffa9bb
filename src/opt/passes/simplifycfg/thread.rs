//! Jump threading: where the way into a short block settles the way out, goes through a copy that does not branch.
//!
//! This is what removes the test of an inlined function's result, or of a flag that was just set. A loop's header is
//! never copied, as that would give the loop a second entry.

use crate::ir::*;
use crate::opt::analysis::conditions::Comparison;
use crate::opt::analysis::constants::{compare, destination};
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Duplication, Flow, duplicate, is_duplicable};

const MAX_BLOCK_SIZE: usize = 5;

/// A block whose edges in, times its edges out, come to more is left alone.
const MAX_EDGE_PAIRS: usize = 1024;

/// How many edges before the block are searched for a branch that settles the same question.
const MAX_EDGES_BACK: usize = 3;

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    let (mut duplications, mut routes) = (Vec::new(), Vec::new());
    for &block in flow.cfg.reverse_postorder() {
        let (sources, exits) = (flow.cfg.predecessors(block), flow.cfg.successors(block).len());
        let has_choices = sources.len() > 1 && exits > 1 && sources.len() * exits <= MAX_EDGE_PAIRS;
        if !has_choices || !is_duplicable(body, block, MAX_BLOCK_SIZE) || flow.is_header(block) {
            continue;
        }
        routes.clear();
        routes
            .extend(sources.iter().filter_map(|&source| Some((way_out(body, flow, program, source, block)?, source))));
        routes.sort_unstable();
        routes.dedup();
        for group in routes.chunk_by(|first, second| first.0 == second.0) {
            let sources = group.iter().map(|route| route.1).collect();
            duplications.push(Duplication { block, sources, destination: Some(group[0].0) });
        }
    }
    if !duplications.is_empty() {
        duplicate(body, flow, &duplications);
    }
    !duplications.is_empty()
}

/// The successor that `block` goes to whenever it is entered from `source`.
fn way_out(body: &Body, flow: &Flow, program: Program, source: BlockId, block: BlockId) -> Option<BlockId> {
    let on_entry = |value: Value| {
        let phi =
            value.as_inst().filter(|&inst| matches!(body[inst].op, Op::Phi { .. }) && body.phis(block).contains(&inst));
        phi.and_then(|phi| body.incoming_from(phi, source)).unwrap_or(value)
    };
    match body[body.terminator(block)].op {
        switch @ Op::Switch { value, .. } => destination(body, switch, on_entry(value)),
        Op::CondBr { condition, if_true, if_false } => {
            let Comparison { predicate, left, right } = Comparison::of(body, on_entry(condition), true);
            let asked = Comparison { predicate, left: on_entry(left), right: on_entry(right) };
            let holds = compare(body, program.module, predicate, asked.left, asked.right)
                .or_else(|| settled_before(body, flow, source, block, asked))?;
            Some(if holds { if_true } else { if_false })
        }
        _ => None,
    }
}

fn settled_before(body: &Body, flow: &Flow, source: BlockId, block: BlockId, asked: Comparison) -> Option<bool> {
    let edges =
        std::iter::successors(Some((source, block)), |&(source, _)| Some((flow.only_predecessor(source)?, source)));
    edges
        .take(MAX_EDGES_BACK)
        .find_map(|(source, target)| Comparison::on_edge(body, source, target)?.implies(body, asked))
}
