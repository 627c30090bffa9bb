//! Preheaders: the one block from which a loop is entered, and which leads nowhere else.

use super::Flow;
use crate::ir::analysis::LoopId;
use crate::ir::*;

type Edges = smallvec::SmallVec<[(BlockId, Value); 4]>;

/// The sources of the edges into a loop, with repeats.
fn entries(flow: &Flow, id: LoopId) -> impl Iterator<Item = BlockId> {
    flow.cfg.predecessors(flow.loops[id].header).iter().copied().filter(move |&source| !flow.loops.contains(id, source))
}

pub fn preheader(flow: &Flow, id: LoopId) -> Option<BlockId> {
    let mut entries = entries(flow, id);
    entries.next().filter(|&entry| entries.next().is_none() && flow.cfg.successors(entry).len() == 1)
}

/// Gives a preheader to each loop that has none, unless a computed `goto` may enter it. Returns whether any is new.
pub fn add_preheaders(body: &mut Body, flow: &mut Flow) -> bool {
    let known = flow.with_loops();
    let (mut placements, mut redirections) = (Vec::new(), Vec::new());
    for id in known.loops.ids() {
        let header = known.loops[id].header;
        if preheader(known, id).is_some() || body[header].address_taken {
            continue;
        }
        let block = body.create_jump_block(Hint::Preheader.into(), header, body.origin(body.terminator(header)));
        split_phis(body, header, block, |source| !known.loops.contains(id, source));
        redirections.extend(entries(known, id).map(|source| (source, header, block)));
        placements.extend(entries(known, id).last().map(|source| (source, block)));
    }
    if placements.is_empty() {
        return false;
    }
    body.redirect(&mut redirections);
    body.place_after(&mut placements);
    flow.update(body);
    true
}

/// Moves the edges of `header`'s phis that come from outside its loop to new phis in `preheader`.
fn split_phis(body: &mut Body, header: BlockId, preheader: BlockId, is_entry: impl Fn(BlockId) -> bool) {
    let mut outer_phis = Vec::new();
    body.edit_phis(header, |body, phi| {
        let (outer, mut inner): (Edges, Edges) = body.incoming(phi).iter().copied().partition(|edge| is_entry(edge.0));
        let mut value = outer[0].1;
        if outer.iter().any(|edge| edge.1 != value) {
            let op = body.phi(&outer);
            let outer_phi = body.create(op, body[phi].ty, body.origin(phi));
            outer_phis.push(outer_phi);
            value = outer_phi.into();
        }
        inner.insert(0, (preheader, value));
        body[phi].op = body.phi(&inner);
    });
    body.insert(preheader, 0, &outer_phis);
}
