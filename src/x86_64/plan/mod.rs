//! What is decided about a function before any code is written for it.
//!
//! ```text
//! Body -> order of blocks -> frame slots of allocas -> folding, and copies on edges -> (allocate) -> Plan
//! ```
//!
//! Afterwards every value has a [`Location`], and each instruction can be translated on its own.

mod classes;
mod clobbers;
mod convention;
mod edges;
mod emitted;
pub mod folding;
mod frame;
mod function;
mod globals;
mod inline_asm;
mod order;
mod room;

pub use classes::*;
pub use clobbers::{INLINE_BYTES, clobbers, inline_length};
pub use convention::{Arguments, Home, Part, result_parts};
pub use edges::{EdgeCopy, Edges};
pub use emitted::Emitted;
pub use frame::Frame;
pub use function::Function;
pub use globals::{GlobalFacts, thread_model};
pub use inline_asm::{AsmOperand, AsmPlace, AsmStatement};
pub use order::Order;

use super::machine::{Reg, RegSet, Size};
use crate::ir::analysis::{Marks, refill};
use crate::ir::*;

/// Where a value is. Offsets count from the top of the frame's slots, so those of slots are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// Nothing reads it.
    Unused,
    /// Its users compute it as part of themselves: as an address, a memory operand or the flags.
    Folded,
    /// It has the low bits of another value, as after `trunc`.
    Alias(Value),
    /// It is the address of a slot.
    Frame(i32),
    /// It is the address of an argument that the caller put on the stack, this far above the return address.
    Incoming(i32),
    /// It is waiting for a register or a slot.
    Pending,
    Register(Reg),
    Slot(i32),
    /// It is in different places in different loops: an index into [`Plan::splits`].
    Split(u32),
}

/// A register that holds a value across an instruction that destroys it.
#[derive(Clone, Copy, Debug)]
pub struct Save {
    pub inst: InstId,
    pub reg: Reg,
    pub size: Size,
    pub slot: i32,
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Stored before the instruction and loaded after it.
    Around,
    /// Stored after the instruction that defines it, once and for all. A parameter is known by its index.
    OnDefinition,
    /// Only loaded, as it was stored on its definition.
    After,
}

/// One value serves every function of a module, so its buffers are reused.
#[derive(Default)]
pub struct Plan {
    pub is_optimized: bool,
    pub order: Order,
    pub frame: Frame,
    pub edges: Edges,
    /// By [`Function::index`].
    pub locations: Vec<Location>,
    /// For each split value, its location from each of these places in the order of blocks on.
    pub splits: Vec<Vec<(u32, Location)>>,
    /// Sorted by instruction.
    pub saves: Vec<Save>,
    /// The instructions that have any.
    pub has_saves: Marks,
    /// Every register that holds a value or that an instruction destroys.
    pub touched: RegSet,
    pub emitted: Emitted,
}

impl Plan {
    /// Turns to a function, and orders its blocks.
    pub fn begin(&mut self, function: Function, optimize: bool) {
        self.is_optimized = optimize;
        self.order.compute(function, optimize);
    }

    /// Forgets where values are, but for the objects of the frame. Each attempt at folding starts here.
    pub fn reset(&mut self, function: Function) {
        self.splits.clear();
        self.saves.clear();
        self.has_saves.reset(if self.is_optimized { function.value_count() } else { 0 });
        self.touched = RegSet::EMPTY;
        self.emitted.reset(function.body.blocks.len());
        refill(&mut self.locations, function.value_count(), Location::Unused);
        self.frame.place_objects(function, &mut self.locations);
    }

    /// Where a value is while `block` runs.
    #[inline(always)]
    pub fn location_in(&self, index: usize, block: BlockId) -> Location {
        match self.locations[index] {
            Location::Split(split) => self.piece_in(split, block),
            location => location,
        }
    }

    #[inline(never)]
    fn piece_in(&self, split: u32, block: BlockId) -> Location {
        let pieces = &self.splits[split as usize];
        let after = pieces.partition_point(|&(first, _)| first <= self.order.rank(block));
        pieces[after.saturating_sub(1)].1
    }

    #[inline]
    pub fn saves_around(&self, inst: InstId) -> &[Save] {
        if self.has_saves.contains(inst.index()) { equal_range(&self.saves, inst, |save| save.inst) } else { &[] }
    }

    /// Visits the values that the code for `inst` reads from registers or slots.
    #[inline]
    pub fn for_each_input(&self, function: Function, inst: InstId, visit: &mut impl FnMut(usize)) {
        function.body.for_each_operand(inst, |operand| self.for_each_input_of(function, operand, visit));
        if let (Op::Ret { .. }, Some(pointer)) = (function.body[inst].op, function.result_pointer()) {
            self.for_each_input_of(function, pointer, visit);
        }
    }

    /// Visits the values that must be at hand for `value` to be read.
    #[inline]
    pub fn for_each_input_of(&self, function: Function, value: Value, visit: &mut impl FnMut(usize)) {
        let Some(index) = function.index(value) else { return };
        match self.locations[index] {
            Location::Unused | Location::Frame(_) | Location::Incoming(_) => {}
            Location::Folded | Location::Alias(_) => self.for_each_input_behind(function, index, visit),
            _ => visit(index),
        }
    }

    fn for_each_input_behind(&self, function: Function, index: usize, visit: &mut impl FnMut(usize)) {
        match self.locations[index] {
            Location::Alias(source) => self.for_each_input_of(function, source, visit),
            _ => function
                .body
                .for_each_operand(InstId::new(index), |value| self.for_each_input_of(function, value, visit)),
        }
    }

    /// The value whose register or slot holds `value`, if any does.
    #[inline]
    pub fn holder(&self, function: Function, value: Value) -> Option<usize> {
        let index = function.index(value)?;
        match self.locations[index] {
            Location::Unused | Location::Folded | Location::Frame(_) | Location::Incoming(_) => None,
            Location::Alias(source) => self.holder(function, source),
            _ => Some(index),
        }
    }
}

/// The run of sorted items that have this key.
#[inline]
fn equal_range<T, K: Ord>(items: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    let rest = &items[items.partition_point(|item| key(item) < wanted)..];
    &rest[..rest.iter().take_while(|item| key(item) == wanted).count()]
}
