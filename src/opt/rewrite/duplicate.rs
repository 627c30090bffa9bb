//! Gives some of a block's predecessors their own copy of it, which is how loops are rotated and jumps are threaded.
//!
//! A value of the block then has several definitions, so its uses elsewhere go through the SSA builder. That needs
//! new dominators, so all the copies for a function are made at once.

use super::{Flow, SsaBuilder};
use crate::ir::analysis::{Groups, Marks};
use crate::ir::*;
use crate::opt::analysis::uses::{Use, for_each_use};
use smallvec::SmallVec;

pub struct Duplication {
    pub block: BlockId,
    /// The predecessors that are to use the copy, sorted. The block itself is not one of them.
    pub sources: SmallVec<[BlockId; 2]>,
    /// The successor that the copy jumps to. With none, it ends as the block does.
    pub destination: Option<BlockId>,
}

/// Whether a block may be copied, and has no more than `limit` instructions between its phis and its terminator.
pub fn is_duplicable(body: &Body, block: BlockId, limit: usize) -> bool {
    let rest = &body.insts_of(block)[body.phis(block).len()..];
    // Assembly may define a label.
    let is_unique = |&inst: &InstId| matches!(body[inst].op, Op::Asm { .. } | Op::Alloca { .. });
    !body[block].address_taken && rest.len() <= limit + 1 && !rest.iter().any(is_unique)
}

#[derive(Clone, Copy)]
struct Copied {
    block: BlockId,
    /// The copies of the instructions have consecutive ids from this one.
    first: InstId,
    destination: Option<BlockId>,
}

struct Duplicator {
    /// By instruction: its block and its position there, if that block is copied.
    places: Vec<Option<(BlockId, u32)>>,
    /// By original block.
    copies: Groups<Copied>,
}

pub fn duplicate(body: &mut Body, flow: &mut Flow, duplications: &[Duplication]) {
    let mut duplicator = Duplicator { places: vec![None; body.insts.len()], copies: Groups::default() };
    let (mut placements, mut redirections, mut targets) = (Vec::new(), Vec::new(), Vec::new());
    for duplication in duplications {
        let copy = duplicator.copy_block(body, duplication);
        placements.extend(duplication.sources.last().map(|&source| (source, copy)));
        redirections.extend(duplication.sources.iter().map(|&source| (source, duplication.block, copy)));
        targets.extend(body.successors(copy));
    }
    duplicator.copies.finish(body.blocks.len());
    targets.sort_unstable();
    targets.dedup();
    let mut seen = Marks::default();
    targets.into_iter().for_each(|target| duplicator.extend_phis(body, target, &mut seen));
    body.redirect(&mut redirections);
    body.place_after(&mut placements);
    flow.update(body);
    duplicator.repair_uses(body, flow);
}

impl Duplicator {
    fn place(&self, inst: InstId) -> Option<(BlockId, u32)> {
        self.places.get(inst.index()).copied().flatten()
    }

    /// What `value` is called in the copy of `block` that starts at `first`.
    fn in_copy(&self, value: Value, block: BlockId, first: InstId) -> Value {
        match value.as_inst().and_then(|inst| self.place(inst)) {
            Some((home, position)) if home == block => InstId(first.0 + position).into(),
            _ => value,
        }
    }

    fn copy_block(&mut self, body: &mut Body, duplication: &Duplication) -> BlockId {
        let &Duplication { block, ref sources, destination } = duplication;
        let (copy, first) = (body.create_block(body[block].name), InstId::new(body.insts.len()));
        let mut insts = body.insts_of(block).to_vec();
        for (inst, position) in insts.iter_mut().zip(0..) {
            self.places[inst.index()] = Some((block, position));
            let op = match (body[*inst].op, destination) {
                (Op::Phi { .. }, _) => {
                    let edges = body.incoming(*inst).iter().filter(|edge| sources.binary_search(&edge.0).is_ok());
                    body.phi(&edges.copied().collect::<SmallVec<[_; 4]>>())
                }
                (op, Some(target)) if op.is_terminator() => Op::Br { target },
                (op, _) => body.unshared(op),
            };
            *inst = body.create(op, body[*inst].ty, body.origin(*inst));
            // A phi reads its operands in the predecessors, where the originals are still meant.
            if !matches!(op, Op::Phi { .. }) {
                body.for_each_operand_mut(*inst, |operand| *operand = self.in_copy(*operand, block, first));
            }
        }
        body.set_insts(copy, &insts);
        body[copy].unlikely = body[block].unlikely;
        self.copies.add(block.index(), Copied { block: copy, first, destination });
        copy
    }

    /// Gives the phis of `target` the edges that come from copies.
    fn extend_phis(&self, body: &mut Body, target: BlockId, seen: &mut Marks) {
        body.edit_phis(target, |body, phi| {
            let mut edges = body.incoming(phi).to_vec();
            seen.reset(body.blocks.len());
            for &(source, value) in body.incoming(phi) {
                // A switch may have several edges to the target, where a copy that jumps has one.
                let is_first = seen.insert(source.index());
                let arrives = |copy: &&Copied| copy.destination.is_none_or(|only| only == target && is_first);
                let copies = self.copies[source.index()].iter().filter(arrives);
                edges.extend(copies.map(|copy| (copy.block, self.in_copy(value, source, copy.first))));
            }
            body[phi].op = body.phi(&edges);
        });
    }

    /// Makes each use of a copied value outside its block read whichever definition control came through.
    fn repair_uses(&self, body: &mut Body, flow: &mut Flow) {
        let mut uses: Vec<(InstId, BlockId, Use)> = Vec::new();
        for_each_use(body, |used, site| {
            uses.extend(self.place(used).filter(|place| place.0 != site.place).map(|place| (used, place.0, site)));
        });
        if uses.is_empty() {
            return;
        }
        uses.sort_by_key(|row| row.0);
        let flow = flow.with_dominators();
        let mut ssa = SsaBuilder::new(flow);
        for group in uses.chunk_by(|first, second| first.0 == second.0) {
            let (inst, home, _) = group[0];
            let copies = self.copies[home.index()].iter();
            let copies = copies.map(|copy| (copy.block, self.in_copy(inst.into(), home, copy.first)));
            let definitions: SmallVec<[_; 4]> =
                copies.chain([(home, inst.into())]).filter(|definition| flow.cfg.is_reachable(definition.0)).collect();
            ssa.define(body[inst].ty, body.origin(inst), &definitions, group.iter().map(|row| row.2.place));
            for &(_, _, site) in group {
                let value = ssa.at_start(body, site.place);
                site.redirect(body, inst.into(), value);
            }
        }
        ssa.finish(body);
    }
}
