//! Appends a block to its only predecessor, if that leads nowhere else. A whole chain is joined at once.

use crate::ir::*;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Flow, Substitution};

pub fn run(body: &mut Body, flow: &mut Flow, _: Program) -> bool {
    let had_phis = drop_lone_phis(body, flow);
    let order = flow.cfg.reverse_postorder();
    let Some(first) = order.iter().position(|&block| follower(body, flow, block).is_some()) else { return had_phis };
    // By block: the one that has its instructions now.
    let mut heads: Vec<_> = (0..body.blocks.len()).map(BlockId::new).collect();
    let mut insts = Vec::new();
    for &head in &order[first..] {
        if heads[head.index()] != head || follower(body, flow, head).is_none() {
            continue;
        }
        insts.clear();
        insts.extend_from_slice(body.insts_of(head));
        let mut last = head;
        while let Some(next) = follower(body, flow, last) {
            insts.pop();
            insts.extend_from_slice(body.insts_of(next));
            (heads[next.index()], last) = (head, next);
        }
        body.set_insts(head, &insts);
    }
    body.layout.retain(|&block| heads[block.index()] == block);
    for position in 0..body.layout.len() {
        body.rename_sources(body.layout[position], |source| heads[source.index()]);
    }
    flow.update(body);
    true
}

/// Replaces each phi that has one edge by its value.
fn drop_lone_phis(body: &mut Body, flow: &Flow) -> bool {
    let mut substitution = None;
    for &block in flow.cfg.reverse_postorder().iter().filter(|&&block| flow.only_predecessor(block).is_some()) {
        body.edit_phis(block, |body, phi| {
            let value = body.incoming(phi)[0].1;
            substitution.get_or_insert_with(|| Substitution::new(body)).replace(body, phi, value);
        });
    }
    substitution.inspect(|substitution| substitution.apply(body)).is_some()
}

#[inline]
fn follower(body: &Body, flow: &Flow, block: BlockId) -> Option<BlockId> {
    let &[next] = flow.cfg.successors(block) else { return None };
    let is_only_way = flow.only_predecessor(next).is_some() && !body[next].address_taken;
    (is_only_way && matches!(body[body.terminator(block)].op, Op::Br { .. })).then_some(next)
}
