//! Changes to a body that keep its blocks and phis consistent.
//!
//! A block's instructions are a slice and a phi's edges are unordered, so each change here costs as much as the
//! block that it touches is long. They are meant to be used once for a block, with everything that it needs.

use super::*;

impl Body {
    /// The instructions of every block, in the order of the layout.
    #[inline]
    pub fn placed_insts(&self) -> impl Iterator<Item = InstId> {
        self.layout.iter().flat_map(|&block| self.insts_of(block)).copied()
    }

    pub fn placed_count(&self) -> usize {
        self.layout.iter().map(|&block| self[block].insts.len()).sum()
    }

    /// The operation that computes a value, if an instruction does.
    #[inline]
    pub fn op_of(&self, value: Value) -> Option<Op> {
        value.as_inst().map(|inst| self[inst].op)
    }

    /// The phis with which a block begins.
    #[inline]
    pub fn phis(&self, block: BlockId) -> &[InstId] {
        let insts = self.insts_of(block);
        &insts[..insts.iter().take_while(|&&inst| matches!(self[inst].op, Op::Phi { .. })).count()]
    }

    /// The value that a phi takes on the edges from `source`.
    pub fn incoming_from(&self, phi: InstId, source: BlockId) -> Option<Value> {
        self.incoming(phi).iter().find(|edge| edge.0 == source).map(|edge| edge.1)
    }

    /// Calls `edit` with each phi of a block.
    #[inline]
    pub fn edit_phis(&mut self, block: BlockId, mut edit: impl FnMut(&mut Body, InstId)) {
        for position in self[block].insts.clone() {
            let phi = self.order[position as usize];
            if !matches!(self[phi].op, Op::Phi { .. }) {
                break;
            }
            edit(self, phi);
        }
    }

    /// Changes the blocks that the phis of `block` take their edges to come from.
    #[inline]
    pub fn rename_sources(&mut self, block: BlockId, rename: impl Fn(BlockId) -> BlockId) {
        self.edit_phis(block, |body, phi| body.incoming_mut(phi).iter_mut().for_each(|edge| edge.0 = rename(edge.0)));
    }

    /// Keeps the edges of a phi that `keep` accepts, and may change.
    pub fn retain_incoming(&mut self, phi: InstId, mut keep: impl FnMut(&mut (BlockId, Value)) -> bool) {
        let edges = self.incoming_mut(phi);
        let mut kept = 0;
        for position in 0..edges.len() {
            if keep(&mut edges[position]) {
                edges[kept] = edges[position];
                kept += 1;
            }
        }
        if let Op::Phi { length, .. } = &mut self[phi].op {
            *length = kept as u32;
        }
    }

    /// Puts instructions into a block, before the one at `position`.
    pub fn insert(&mut self, block: BlockId, position: usize, insts: &[InstId]) {
        if insts.is_empty() {
            return;
        }
        let (old, start) = (self[block].insts.clone(), self.order.len() as u32);
        let middle = old.start as usize + position;
        self.order.extend_from_within(old.start as usize..middle);
        self.order.extend_from_slice(insts);
        self.order.extend_from_within(middle..old.end as usize);
        self[block].insts = start..self.order.len() as u32;
    }

    pub fn insert_before_terminator(&mut self, block: BlockId, insts: &[InstId]) {
        self.insert(block, self[block].insts.len() - 1, insts);
    }

    /// Keeps the instructions of a block that `keep` accepts.
    #[inline]
    pub fn retain_insts(&mut self, block: BlockId, mut keep: impl FnMut(&mut Body, InstId) -> bool) {
        let range = self[block].insts.clone();
        let mut end = range.start;
        for position in range {
            let inst = self.order[position as usize];
            if keep(self, inst) {
                self.order[end as usize] = inst;
                end += 1;
            }
        }
        self[block].insts.end = end;
    }

    /// Keeps the instructions of every block that `keep` accepts.
    #[inline]
    pub fn retain_placed(&mut self, mut keep: impl FnMut(&mut Body, InstId) -> bool) {
        for position in 0..self.layout.len() {
            self.retain_insts(self.layout[position], &mut keep);
        }
    }

    /// Offers each instruction to `replace`, which may append others to its block, and says whether they take its
    /// place. Returns whether any instruction was replaced.
    #[inline]
    pub fn rebuild_blocks(&mut self, mut replace: impl FnMut(&mut Body, InstId, &mut Vec<InstId>) -> bool) -> bool {
        let (mut insts, mut changed) = (Vec::new(), false);
        for position in 0..self.layout.len() {
            let block = self.layout[position];
            insts.clear();
            for position in self[block].insts.clone() {
                let inst = self.order[position as usize];
                if replace(self, inst, &mut insts) {
                    self[inst].op = Op::Removed;
                    changed = true;
                } else {
                    insts.push(inst);
                }
            }
            self.set_insts(block, &insts);
        }
        changed
    }

    /// An operation like `op`, which is no phi, with a list or table of its own.
    pub fn unshared(&mut self, mut op: Op) -> Op {
        if let Some(list) = op.list_mut() {
            let values = smallvec::SmallVec::<[_; 8]>::from_slice(self.list(*list));
            *list = self.create_list(&values);
        } else if let Some(table) = op.table_mut() {
            self.tables.push(self.tables[table.index()].clone());
            *table = TableId::new(self.tables.len() - 1);
        }
        op
    }

    /// Makes a block that only jumps to `target`, and is not in the layout yet.
    pub fn create_jump_block(&mut self, name: Name, target: BlockId, origin: Origin) -> BlockId {
        let block = self.create_block(name);
        let jump = self.create(Op::Br { target }, Ty::VOID, Origin { name: Name::NONE, ..origin });
        self.set_insts(block, &[jump]);
        block
    }

    /// Adds blocks to the layout, each `(anchor, block)` just after its anchor, which is there already.
    pub fn place_after(&mut self, placements: &mut [(BlockId, BlockId)]) {
        if placements.is_empty() {
            return;
        }
        placements.sort_by_key(|placement| placement.0);
        let mut layout = Vec::with_capacity(self.layout.len() + placements.len());
        for &anchor in &self.layout {
            layout.push(anchor);
            let rest = &placements[placements.partition_point(|placement| placement.0 < anchor)..];
            layout.extend(rest.iter().take_while(|placement| placement.0 == anchor).map(|placement| placement.1));
        }
        self.layout = layout;
    }

    /// For each `(source, old, new)`, makes the edges from `source` to `old` go to `new`. Phis are left as they are.
    pub fn redirect(&mut self, redirections: &mut [(BlockId, BlockId, BlockId)]) {
        redirections.sort_unstable();
        for group in redirections.chunk_by(|first, second| first.0 == second.0) {
            self.for_each_successor_mut(self.terminator(group[0].0), |target| {
                if let Ok(found) = group.binary_search_by_key(target, |redirection| redirection.1) {
                    *target = group[found].2;
                }
            });
        }
    }
}
