//! Dead store elimination: drops stores, `memset`s and `memcpy`s that nothing can read.
//!
//! ```text
//! store i32 0, ptr %p
//! store i32 %x, ptr %q        =>      store i32 %x, ptr %q
//! store i32 %y, ptr %p                store i32 %y, ptr %p
//! ```
//!
//! Walks backwards, knowing which bytes every path overwrites before it reads them, and whether every path returns
//! before it reads a local. Nothing is known across an edge that closes a cycle, where a pointer may have changed.
//! A call, or a volatile or atomic access, reads all that others can see.
//!
//! Keeps every block and edge. Only a few places are remembered, so the time is linear.

use crate::ir::*;
use crate::opt::analysis::alias::{Aliases, Location, Object, Region};
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;

const MAX_REMEMBERED: usize = 8;

/// What is certain to happen to memory from some point on.
#[derive(Clone, Default)]
struct Future {
    overwritten: Vec<Location>,
    /// The function returns without reading a local whose address has escaped, or one whose address has not.
    drops_visible_locals: bool,
    drops_hidden_locals: bool,
}

pub fn run(body: &mut Body, flow: &Flow, program: Program) -> bool {
    let aliases = Aliases::of(body, program);
    // By block, at its start. One that has not been visited promises nothing.
    let mut futures = vec![Future::default(); body.blocks.len()];
    let mut changed = false;
    for &block in flow.cfg.reverse_postorder().iter().rev() {
        let mut future = Future::after(body, flow, block, &mut futures);
        let mut has_dead = false;
        for position in body[block].insts.clone().rev() {
            let inst = body.order[position as usize];
            if let Region::At(written) = aliases.writes(body, inst) {
                if future.ignores(&written) || aliases.is_never_read(&written) {
                    (body[inst].op, has_dead) = (Op::Removed, true);
                    continue;
                }
                future.write(written);
            }
            future.read(aliases.reads(body, inst));
        }
        if has_dead {
            body.retain_insts(block, |body, inst| body[inst].op != Op::Removed);
        }
        changed |= has_dead;
        futures[block.index()] = future;
    }
    changed
}

impl Future {
    fn after(body: &Body, flow: &Flow, block: BlockId, futures: &mut [Future]) -> Future {
        let Some((first, others)) = flow.cfg.successors(block).split_first() else {
            let returns = matches!(body[body.terminator(block)].op, Op::Ret { .. });
            return Future { overwritten: Vec::new(), drops_visible_locals: returns, drops_hidden_locals: returns };
        };
        let own = &mut futures[first.index()];
        let mut future = if flow.only_predecessor(*first).is_some() { std::mem::take(own) } else { own.clone() };
        for other in others.iter().map(|other| &futures[other.index()]) {
            future.overwritten.retain(|location| other.ignores(location));
            future.drops_visible_locals &= other.drops_visible_locals;
            future.drops_hidden_locals &= other.drops_hidden_locals;
        }
        future
    }

    fn ignores(&self, location: &Location) -> bool {
        match location.object {
            Object::Local { hidden: true, .. } if self.drops_hidden_locals => true,
            Object::Local { hidden: false, .. } if self.drops_visible_locals => true,
            _ => self.overwritten.iter().any(|later| later.covers(location)),
        }
    }

    fn write(&mut self, location: Location) {
        if self.overwritten.len() == MAX_REMEMBERED {
            self.overwritten.remove(0);
        }
        self.overwritten.push(location);
    }

    fn read(&mut self, region: Region) {
        match region {
            Region::Nothing => return,
            Region::At(Location { object: Object::Local { hidden: true, .. }, .. }) => self.drops_hidden_locals = false,
            Region::At(Location { object: Object::Local { .. } | Object::Unknown, .. }) | Region::Visible => {
                self.drops_visible_locals = false;
            }
            Region::At(_) => {}
        }
        self.overwritten.retain(|location| !region.may_overlap(location));
    }
}
