//! What must run when a scope is left: a `cleanup` attribute's function, or the release of variable length arrays.
//!
//! The code is emitted once, at the end of its scope. A jump out of the scope stores the number of its destination
//! and goes there; afterwards a `switch` on that number sends it on, perhaps through the next cleanup out.

use super::Destination;
use crate::lower::prelude::*;

pub struct Cleanup {
    /// The object whose declaration called for it.
    pub owner: LocalId,
    action: Action,
    /// Its block, once a jump needs one.
    entry: Option<BlockId>,
    /// The destinations for which this is the last cleanup on the way.
    exits: Vec<Destination>,
    /// Whether some jump goes on to the next cleanup out.
    is_passed_through: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    Call(sema::GlobalId),
    /// Restores the stack pointer from this slot.
    RestoreStack(Address),
}

impl FunctionLowerer<'_> {
    pub(super) fn push_cleanup(&mut self, owner: LocalId, action: Action) {
        self.jumps.cleanups.push(Cleanup { owner, action, entry: None, exits: Vec::new(), is_passed_through: false });
    }

    /// Jumps to `destination` by way of the cleanups of the scopes that are left.
    pub fn leave_for(&mut self, destination: Destination) {
        if self.jumps.depth() <= destination.depth || !self.ir.is_reachable() {
            return self.ir.jump(destination.block);
        }
        self.store_destination(destination.number);
        let entry = self.cleanup_entry();
        self.ir.jump(entry);
        let (last, inner) = self.jumps.cleanups[destination.depth..].split_first_mut().expect("a scope is left");
        inner.iter_mut().for_each(|cleanup| cleanup.is_passed_through = true);
        if last.exits.iter().all(|exit| exit.block != destination.block) {
            last.exits.push(destination);
        }
    }

    /// Ends the scopes of all but the first `depth` cleanups.
    pub fn pop_cleanups(&mut self, depth: usize) {
        while self.jumps.depth() > depth
            && let Some(cleanup) = self.jumps.cleanups.pop()
        {
            match cleanup.entry {
                Some(entry) => self.shared_cleanup(&cleanup, entry),
                None if self.ir.is_reachable() => self.run_cleanup(&cleanup),
                None => {}
            }
        }
    }

    /// A cleanup that jumps lead to.
    fn shared_cleanup(&mut self, cleanup: &Cleanup, entry: BlockId) {
        let falls_through = self.ir.is_reachable();
        if falls_through {
            self.store_destination(0);
        }
        if falls_through || !self.ir.resume_before(entry) {
            self.ir.start(entry);
        }
        let outer = cleanup.is_passed_through.then(|| self.cleanup_entry());
        let only_way_on = match (outer, &cleanup.exits[..]) {
            _ if falls_through => None,
            (None, [exit]) => Some(exit.block),
            (_, []) => outer,
            _ => None,
        };
        if outer.is_none() && only_way_on.is_some() {
            self.drop_needless_destination();
        }
        self.run_cleanup(cleanup);
        if let Some(block) = only_way_on {
            return self.ir.jump(block);
        }
        let slot = self.destination_slot();
        let number = self.load(slot, false, Hint::CleanupDest);
        let new_block = || self.ir.block(Hint::Unreachable);
        let default = outer.unwrap_or_else(|| *self.jumps.unreachable.get_or_insert_with(new_block));
        let from = self.ir.switch(number, default);
        let after = falls_through.then(|| self.ir.block(Hint::CleanupCont));
        after.into_iter().for_each(|after| self.ir.add_case(from, 0, after));
        cleanup.exits.iter().for_each(|exit| self.ir.add_case(from, exit.number.into(), exit.block));
        after.into_iter().for_each(|after| self.ir.start(after));
    }

    /// Erases the slot for destinations if one store is its only use.
    fn drop_needless_destination(&mut self) {
        // The slot is made just before the first store to it.
        if let Some((Address { pointer, .. }, 1)) = self.jumps.destination_slot
            && let Some(slot) = pointer.as_inst()
        {
            self.ir.erase(InstId(slot.0 + 1));
            self.ir.erase(slot);
            self.jumps.destination_slot = None;
        }
    }

    fn run_cleanup(&mut self, cleanup: &Cleanup) {
        match cleanup.action {
            Action::Call(function) => {
                let object = self.locals[cleanup.owner.index()].expect("the object has been declared");
                self.call_declared(function, &[Operand::Scalar(object.pointer)]);
            }
            Action::RestoreStack(slot) => {
                let saved = self.load(slot, false, Name::NONE);
                self.intrinsic(Intrinsic::StackRestore, Ty::VOID, &[saved], Name::NONE);
            }
        }
    }

    /// The block of the innermost cleanup.
    fn cleanup_entry(&mut self) -> BlockId {
        let innermost = self.jumps.cleanups.last_mut().expect("a cleanup is in force");
        *innermost.entry.get_or_insert_with(|| self.ir.block(Hint::Cleanup))
    }

    fn destination_slot(&mut self) -> Address {
        let known = self.jumps.destination_slot;
        let (slot, uses) = known.unwrap_or_else(|| (self.temporary(Type::INT, Hint::CleanupDestSlot), 0));
        self.jumps.destination_slot = Some((slot, uses + 1));
        slot
    }

    fn store_destination(&mut self, number: u32) {
        let (slot, number) = (self.destination_slot(), self.int(Ty::I32, number));
        self.store(number, slot, false);
    }
}
