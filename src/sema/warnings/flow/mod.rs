//! The flow graph of a function, drawn while its tree is walked, and the warnings that follow from it.
//!
//! A branch whose condition is constant has only the edge that is taken. Drawing is only pushing onto vectors; the
//! edges are grouped by block when a question is asked, which for most functions is never.

mod graph;
mod returns;
mod uninitialized;

use crate::sema::{LabelId, LocalId};
use crate::source::Span;
use crate::types::ids;
use graph::Graph;

ids! {
    /// A run of code that is entered only at its start.
    Block;
}

impl Block {
    const ENTRY: Block = Block(0);
    /// Where every way out of the function leads.
    pub const EXIT: Block = Block(1);
    /// Where `goto *` leads. It leads in turn to each label whose address is taken.
    pub const INDIRECT: Block = Block(2);
    const FIRST_LABEL: u32 = 3;

    pub fn of_label(label: LabelId) -> Block {
        Block(Block::FIRST_LABEL + label.0)
    }
}

/// The construct that chooses between the edges out of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    If,
    Conditional,
    And,
    Or,
    While,
    For,
    Do,
    Case,
    Default,
}

#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub choice: Choice,
    pub is_true: bool,
    /// The condition, or the label in a `switch`.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: Block,
    to: Block,
    cause: Option<Cause>,
}

/// What happens to a local that was declared without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Declare,
    Read,
    /// A store, or anything that might be one, such as taking its address.
    Write,
}

#[derive(Clone, Copy, Debug)]
struct Event {
    block: Block,
    /// An index into `Flow::tracked`.
    slot: u32,
    access: Access,
    span: Span,
}

#[derive(Debug, Default)]
pub struct Flow {
    block_count: u32,
    current: u32,
    edges: Vec<Edge>,
    /// Those of one block are adjacent, and in order.
    events: Vec<Event>,
    tracked: Vec<LocalId>,
    slots: Vec<Option<u32>>,
    /// The blocks that end in a `return` statement.
    returns: Vec<Block>,
    /// The blocks in which the function calls itself.
    recursive_calls: Vec<Block>,
}

impl Flow {
    /// `locals` is how many may be followed.
    pub fn reset(&mut self, labels: usize, locals: usize) {
        (self.block_count, self.current) = (Block::FIRST_LABEL + labels as u32, Block::ENTRY.0);
        self.edges.clear();
        self.events.clear();
        self.tracked.clear();
        self.returns.clear();
        self.recursive_calls.clear();
        self.slots.clear();
        self.slots.resize(locals, None);
    }

    pub fn current(&self) -> Block {
        Block(self.current)
    }

    pub fn new_block(&mut self) -> Block {
        self.block_count += 1;
        Block(self.block_count - 1)
    }

    pub fn edge(&mut self, from: Block, to: Block, cause: Option<Cause>) {
        self.edges.push(Edge { from, to, cause });
    }

    /// Goes on in `block`, which the current block does not flow into.
    pub fn resume_at(&mut self, block: Block) {
        self.current = block.0;
    }

    /// Ends the current block with an edge to `target`, and goes on in `next`.
    pub fn jump_then(&mut self, target: Block, next: Block) {
        self.edge(self.current(), target, None);
        self.resume_at(next);
    }

    pub fn flow_into(&mut self, block: Block) {
        self.jump_then(block, block);
    }

    /// Ends the current block with an edge to `target`. Nothing reaches what follows, unless it has a label.
    pub fn jump(&mut self, target: Block) {
        let next = self.new_block();
        self.jump_then(target, next);
    }

    pub fn return_here(&mut self) {
        self.returns.push(self.current());
        self.jump(Block::EXIT);
    }

    pub fn call_self(&mut self) {
        self.recursive_calls.push(self.current());
    }

    /// Starts to follow a local, which has no value yet.
    pub fn track(&mut self, local: LocalId, span: Span) {
        self.slots[local.index()] = Some(self.tracked.len() as u32);
        self.tracked.push(local);
        self.access(local, Access::Declare, span);
    }

    #[inline]
    pub fn access(&mut self, local: LocalId, access: Access, span: Span) {
        if let Some(&Some(slot)) = self.slots.get(local.index()) {
            self.events.push(Event { block: self.current(), slot, access, span });
        }
    }

    pub fn graph(&self) -> Graph<'_> {
        Graph::new(self.block_count as usize, &self.edges)
    }
}
