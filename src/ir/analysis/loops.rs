//! Natural loops and how they nest.
//!
//! A back edge goes from a latch to a header that dominates it. The loop is the header and every block that reaches
//! a latch without passing the header. A cycle with two ways in, which only `goto` and `case` can make, is no loop.

use super::{Cfg, Dominators, Groups, refill};
use crate::ir::BlockId;
use std::ops::{Index, Range};

id! {
    /// A loop's id is lower than those of the loops around it.
    LoopId
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// One for an outermost loop.
    pub depth: u32,
    /// The places of this loop and of those inside it, in a preorder of the nest.
    nest: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Loops {
    loops: Vec<Loop>,
    /// By block.
    innermost: Vec<Option<LoopId>>,
    /// The blocks whose innermost loop each one is, by its place in the preorder.
    blocks: Groups<BlockId>,
    /// For each loop, a shortcut towards the outermost loop found around it so far.
    outermost: Vec<LoopId>,
    /// For each loop, the place for its next child.
    next_places: Vec<u32>,
    worklist: Vec<BlockId>,
}

impl Loops {
    pub fn compute(&mut self, cfg: &Cfg, dominators: &Dominators) {
        self.loops.clear();
        self.outermost.clear();
        refill(&mut self.innermost, cfg.block_count(), None);
        for &header in cfg.reverse_postorder().iter().rev() {
            self.worklist.extend(cfg.predecessors(header).iter().filter(|&&latch| dominators.dominates(header, latch)));
            if !self.worklist.is_empty() {
                self.collect(cfg, header);
            }
        }
        self.number();
        for &block in cfg.reverse_postorder() {
            if let Some(id) = self.innermost(block) {
                self.blocks.add(self[id].nest.start as usize, block);
            }
        }
        self.blocks.finish(self.loops.len());
    }

    /// Walks back from the latches in the worklist, stepping over inner loops, which are complete by now.
    fn collect(&mut self, cfg: &Cfg, header: BlockId) {
        let id = LoopId::new(self.loops.len());
        self.loops.push(Loop { header, parent: None, depth: 1, nest: 0..1 });
        self.outermost.push(id);
        self.innermost[header.index()] = Some(id);
        while let Some(mut block) = self.worklist.pop() {
            match self.innermost(block).map(|inner| self.outermost(inner)) {
                None => self.innermost[block.index()] = Some(id),
                Some(inner) if inner == id => continue,
                Some(inner) => {
                    self.outermost[inner.index()] = id;
                    self.loops[inner.index()].parent = Some(id);
                    self.loops[id.index()].nest.end += self[inner].nest.end;
                    block = self[inner].header;
                }
            }
            self.worklist.extend(cfg.predecessors(block).iter().filter(|&&source| cfg.is_reachable(source)));
        }
    }

    fn outermost(&mut self, mut id: LoopId) -> LoopId {
        while self.outermost[id.index()] != id {
            self.outermost[id.index()] = self.outermost[self.outermost[id.index()].index()];
            id = self.outermost[id.index()];
        }
        id
    }

    /// Moves each `nest`, which so far has only the right length, to its place.
    fn number(&mut self) {
        refill(&mut self.next_places, self.loops.len(), 0);
        let mut next_root = 0;
        for index in (0..self.loops.len()).rev() {
            let (parent, size) = (self.loops[index].parent, self.loops[index].nest.end);
            let next = parent.map_or(&mut next_root, |parent| &mut self.next_places[parent.index()]);
            let start = std::mem::replace(next, *next + size);
            self.next_places[index] = start + 1;
            self.loops[index].nest = start..start + size;
            self.loops[index].depth = parent.map_or(1, |parent| self[parent].depth + 1);
        }
    }

    /// Every loop, inner ones first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LoopId> + ExactSizeIterator + use<> {
        (0..self.loops.len()).map(LoopId::new)
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    #[inline]
    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost.get(block.index()).copied().flatten()
    }

    /// How many loops are around a block.
    #[inline]
    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost(block).map_or(0, |id| self[id].depth)
    }

    #[inline]
    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.innermost(block).is_some_and(|inner| self[id].nest.contains(&self[inner].nest.start))
    }

    /// The blocks of a loop that are in no inner loop, in reverse postorder, so the header is first.
    pub fn own_blocks(&self, id: LoopId) -> &[BlockId] {
        &self.blocks[self[id].nest.start as usize]
    }

    /// A loop's own blocks, then those of the loops inside it.
    pub fn blocks(&self, id: LoopId) -> &[BlockId] {
        let nest = &self[id].nest;
        &self.blocks.items()[self.blocks.positions(nest.start as usize..nest.end as usize)]
    }
}

impl Index<LoopId> for Loops {
    type Output = Loop;

    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id.index()]
    }
}
