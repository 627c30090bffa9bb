//! Writes a function's instructions and blocks in the order in which they are lowered.
//!
//! One block is open at a time, and its instructions are the tail of `Body::order`. After a terminator none is open:
//! what follows is unreachable until a block is started.

mod environment;
mod finish;
mod folding;
mod instructions;

use super::prelude::*;
use crate::ir::{Body, ErasedName, Origin};

#[derive(Default)]
pub struct Builder {
    pub body: Body,
    /// The source of the instructions now being made.
    pub span: Span,
    current: Option<BlockId>,
    /// The fixed `alloca`s, which end up at the top of the entry block.
    slots: Vec<InstId>,
    /// By block.
    links: Vec<Link>,
    edges: Vec<Edge>,
    /// The end of the layout.
    last: Option<BlockId>,
    /// Whether some block lists an erased instruction, or some branch names an erased block.
    has_erased_insts: bool,
    has_erased_blocks: bool,
}

#[derive(Clone, Copy, Default)]
struct Link {
    /// The block that follows in the layout.
    next: Option<BlockId>,
    latest_edge: Option<u32>,
    is_placed: bool,
    /// For an erased block, where its predecessors go instead.
    replacement: Option<BlockId>,
}

/// One way into a block, linked to the one made before it.
#[derive(Clone, Copy)]
struct Edge {
    from: BlockId,
    earlier: Option<u32>,
}

impl Builder {
    #[inline]
    pub fn current(&self) -> Option<BlockId> {
        self.current
    }

    #[inline]
    pub fn is_reachable(&self) -> bool {
        self.current.is_some()
    }

    /// The open block. Unreachable code that must be lowered all the same gets one with no predecessors.
    #[inline]
    pub fn ensure_block(&mut self) -> BlockId {
        self.current.unwrap_or_else(|| self.start_dead_block())
    }

    #[cold]
    fn start_dead_block(&mut self) -> BlockId {
        let block = self.block(Name::NONE);
        self.start(block);
        block
    }

    #[inline(always)]
    pub fn emit(&mut self, op: Op, ty: Ty, name: impl Into<Name>) -> Value {
        self.ensure_block();
        let inst = self.body.create(op, ty, Origin { span: self.span, name: name.into() });
        self.body.order.push(inst);
        inst.into()
    }

    /// The id that the next instruction will get.
    #[inline]
    pub fn next_inst(&self) -> InstId {
        InstId::new(self.body.insts.len())
    }

    /// A slot of the frame.
    pub fn slot(&mut self, allocated: Ty, align: Align, name: Name) -> Value {
        let inst =
            self.body.create(Op::Alloca { allocated, count: None, align }, Ty::PTR, Origin { span: self.span, name });
        self.slots.push(inst);
        inst.into()
    }

    /// The latest instruction of the open block.
    #[inline]
    pub fn last_inst(&self) -> Option<InstId> {
        self.body.order[self.body[self.current?].insts.start as usize..].last().copied()
    }

    /// Deletes an instruction that nothing uses.
    pub fn erase(&mut self, inst: InstId) {
        if self.last_inst() == Some(inst) {
            self.body.order.pop();
        } else if self.body[inst].op.is_fixed_slot() {
            // Slots are listed in the order of their ids.
            _ = self.slots.binary_search(&inst).map(|position| self.slots.remove(position));
        } else {
            self.has_erased_insts = true;
        }
        self.body[inst].op = Op::Removed;
        self.note_erased_name(self.body.origin(inst).name, inst.0);
    }

    /// Uses up a name, as clang does when it makes an instruction here and deletes it at once.
    #[inline]
    pub fn skip_name(&mut self, name: Hint) {
        self.note_erased_name(name.into(), self.next_inst().0);
    }

    #[inline]
    fn note_erased_name(&mut self, name: Name, start: u32) {
        if self.body.kept.names && name != Name::NONE {
            self.body.erased_names.push(ErasedName { name, lifetime: start..self.body.insts.len() as u32 });
        }
    }

    /// A block that is not in the layout yet.
    #[inline]
    pub fn block(&mut self, name: impl Into<Name>) -> BlockId {
        self.links.push(Link::default());
        self.body.create_block(name.into())
    }

    /// Falls through into `block`, and opens it. It goes after the open block, or else at the end.
    pub fn start(&mut self, block: BlockId) {
        self.start_after(block, self.current);
    }

    /// The same, with the block that it is to follow.
    #[inline]
    pub fn start_after(&mut self, block: BlockId, after: Option<BlockId>) {
        self.jump(block);
        self.place(block, after.or(self.last));
        self.open(block);
    }

    /// Like `start`, unless nothing leads to `block`.
    pub fn start_if_reached(&mut self, block: BlockId) {
        if self.is_reachable() || self.is_target(block) {
            self.start(block);
        }
    }

    /// A block at the end of the layout, to be opened later.
    pub fn appended_block(&mut self, name: Hint) -> BlockId {
        let block = self.block(name);
        self.place(block, self.last);
        block
    }

    fn place(&mut self, block: BlockId, after: Option<BlockId>) {
        let next = after.and_then(|after| self.links[after.index()].next.replace(block));
        let link = &mut self.links[block.index()];
        (link.next, link.is_placed) = (next, true);
        if next.is_none() {
            self.last = Some(block);
        }
        self.body[block].placed_at = self.body.insts.len() as u32;
    }

    pub fn is_placed(&self, block: BlockId) -> bool {
        self.links[block.index()].is_placed
    }

    /// Opens an empty block that is in the layout. No block is open.
    pub fn open(&mut self, block: BlockId) {
        self.body[block].insts.start = self.body.order.len() as u32;
        self.current = Some(block);
    }

    /// If the only way into `block` is one plain branch, erases that and reopens its block instead. No block is open.
    pub fn resume_before(&mut self, block: BlockId) -> bool {
        let Some(from) = self.only_predecessor(block) else { return false };
        let branch = self.body.terminator(from);
        if !matches!(self.body[branch].op, Op::Br { .. }) {
            return false;
        }
        self.resume(from);
        self.erase(branch);
        true
    }

    /// Sets the open block aside, unfinished, and gives it.
    pub fn suspend(&mut self) -> Option<BlockId> {
        let block = self.current.take()?;
        self.body[block].insts.end = self.body.order.len() as u32;
        Some(block)
    }

    /// Opens a block again, after its last instruction. No block is open.
    pub fn resume(&mut self, block: BlockId) {
        let range = self.body[block].insts.clone();
        if range.end as usize != self.body.order.len() {
            self.body[block].insts.start = self.body.order.len() as u32;
            self.body.order.extend_from_within(range.start as usize..range.end as usize);
        }
        self.current = Some(block);
    }

    /// Ends the open block.
    #[inline(always)]
    pub fn terminate(&mut self, op: Op) -> BlockId {
        let block = self.ensure_block();
        self.emit(op, Ty::VOID, Name::NONE);
        self.body[block].insts.end = self.body.order.len() as u32;
        self.current = None;
        block
    }

    /// Branches to `target`, if this point is reachable.
    #[inline]
    pub fn jump(&mut self, target: BlockId) {
        if self.is_reachable() {
            self.end_with_jump(target);
        }
    }

    #[inline(never)]
    fn end_with_jump(&mut self, target: BlockId) {
        let from = self.terminate(Op::Br { target });
        self.add_edge(from, target);
    }

    pub fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        let from = self.terminate(Op::CondBr { condition, if_true, if_false });
        self.add_edge(from, if_true);
        self.add_edge(from, if_false);
    }

    /// Ends the open block, which it returns, with a `switch` that has no cases yet.
    pub fn switch(&mut self, value: Value, default: BlockId) -> BlockId {
        self.body.tables.push(Vec::new());
        let from = self.terminate(Op::Switch { value, default, cases: ir::TableId::new(self.body.tables.len() - 1) });
        self.add_edge(from, default);
        from
    }

    /// Adds a case to the `switch` that ends the block `from`.
    pub fn add_case(&mut self, from: BlockId, case: i128, target: BlockId) {
        if let Op::Switch { value, cases, .. } = self.body[self.body.terminator(from)].op {
            let case = self.body.int(self.body.type_of(value), case);
            self.body.tables[cases.index()].push((case, target));
            self.add_edge(from, target);
        }
    }

    #[inline]
    pub fn add_edge(&mut self, from: BlockId, to: BlockId) {
        let earlier = self.links[to.index()].latest_edge.replace(self.edges.len() as u32);
        self.edges.push(Edge { from, earlier });
    }

    /// Where each edge into `block` comes from, the latest first.
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let edge = |index: Option<u32>| index.map(|index| self.edges[index as usize]);
        std::iter::successors(edge(self.links[block.index()].latest_edge), move |later| edge(later.earlier))
            .map(|edge| edge.from)
            .filter(|from| self.links[from.index()].replacement.is_none())
    }

    pub fn is_target(&self, block: BlockId) -> bool {
        self.predecessors(block).next().is_some()
    }

    pub fn only_predecessor(&self, block: BlockId) -> Option<BlockId> {
        let mut predecessors = self.predecessors(block);
        predecessors.next().filter(|_| predecessors.next().is_none())
    }

    /// Erases `block` if all it does is branch.
    pub fn bypass_if_empty(&mut self, block: BlockId) {
        if let &[only] = self.body.insts_of(block)
            && let Op::Br { target } = self.body[only].op
            && target != block
        {
            self.body[only].op = Op::Removed;
            self.replace(block, target);
        }
    }

    /// Erases `block`, and sends every branch to it to `replacement`.
    pub fn replace(&mut self, block: BlockId, replacement: BlockId) {
        let predecessors: SmallVec<[BlockId; 8]> = self.predecessors(block).collect();
        self.has_erased_blocks |= !predecessors.is_empty();
        predecessors.iter().for_each(|&from| self.add_edge(from, replacement));
        self.links[block.index()].replacement = Some(replacement);
        if self.is_placed(block) {
            self.note_erased_name(self.body[block].name, self.body[block].placed_at);
        }
    }

    /// Erases the open block if it is empty and nothing leads to it, as is the one after a call that does not return.
    pub fn drop_dead_block(&mut self) {
        if let Some(block) = self.current
            && self.last_inst().is_none()
            && !self.is_target(block)
            && !self.body[block].address_taken
        {
            self.replace(block, block);
            self.current = None;
        }
    }
}
