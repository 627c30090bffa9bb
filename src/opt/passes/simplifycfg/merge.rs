//! Appends a block to its only predecessor, if that leads nowhere else. A whole chain is joined at once.

use crate::ir::*;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Flow, Substitution};

pub fn run(body: &mut Body, flow: &mut Flow, _: Program) -> bool {
    let has_work = |&block: &BlockId| {
        let Some(source) = flow.only_predecessor(block) else { return false };
        flow.cfg.successors(source).len() == 1 && !body[block].address_taken || !body.phis(block).is_empty()
    };
    let changes = body.layout.iter().any(has_work);
    if changes {
        after_dropping(body, flow, std::iter::empty());
    }
    changes
}

/// Merges what can be merged once `dropped` are gone, which nothing branches to and no phi names. It counts edges
/// itself, so that the graph is brought up to date only once.
pub fn after_dropping(body: &mut Body, flow: &mut Flow, dropped: impl Iterator<Item = BlockId>) {
    // By block: the one that has its instructions now, if any does.
    let mut heads: Vec<_> = (0..body.blocks.len()).map(|index| Some(BlockId::new(index))).collect();
    dropped.for_each(|block| heads[block.index()] = None);
    body.layout.retain(|block| heads[block.index()].is_some());
    let mut edge_counts = vec![0u32; body.blocks.len()];
    for &block in &body.layout {
        body.for_each_successor(block, |target| edge_counts[target.index()] += 1);
    }
    drop_lone_phis(body, &edge_counts);
    let follower = |body: &Body, block| match body[body.terminator(block)].op {
        Op::Br { target } if edge_counts[target.index()] == 1 && !body[target].address_taken => Some(target),
        _ => None,
    };
    let mut insts = Vec::with_capacity(64);
    // The old order still has each chain's first block first.
    for &head in flow.cfg.reverse_postorder() {
        if heads[head.index()] != Some(head) || follower(body, head).is_none() {
            continue;
        }
        insts.clear();
        insts.extend_from_slice(body.insts_of(head));
        let mut last = head;
        while let Some(next) = follower(body, last) {
            insts.pop();
            insts.extend_from_slice(body.insts_of(next));
            (heads[next.index()], last) = (Some(head), next);
        }
        body.set_insts(head, &insts);
    }
    body.layout.retain(|&block| heads[block.index()] == Some(block));
    for position in 0..body.layout.len() {
        body.rename_sources(body.layout[position], |source| heads[source.index()].unwrap_or(source));
    }
    flow.update(body);
}

/// Replaces each phi that has one edge by its value.
fn drop_lone_phis(body: &mut Body, edge_counts: &[u32]) {
    let mut substitution = None;
    for position in 0..body.layout.len() {
        let block = body.layout[position];
        if edge_counts[block.index()] == 1 {
            body.edit_phis(block, |body, phi| {
                let value = body.incoming(phi)[0].1;
                substitution.get_or_insert_with(|| Substitution::new(body)).replace(body, phi, value);
            });
        }
    }
    if let Some(substitution) = substitution {
        substitution.apply(body);
    }
}
