//! Alias analysis: whether two accesses may touch the same bytes.
//!
//! They cannot if they are at different offsets from one pointer, or in different objects, or if one is in an object
//! whose address nobody else has. Types play no part, so code that breaks C11 6.5p7 still works.

use super::effects::{Memory, Program, Source, is_final};
use super::pointers::{Roots, Usage, split_offset, variable_size};
use crate::ir::*;
use rustc_hash::FxHashSet;

/// The size of an access whose length is not constant.
const UNBOUNDED: u32 = u32::MAX;

/// The object that a pointer is into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Unknown,
    /// Whatever a parameter points to, which is older than any local.
    Argument,
    /// `hidden`: no unknown pointer and no callee can reach it.
    Local {
        slot: InstId,
        hidden: bool,
    },
    /// `hidden`: no unknown pointer can reach it, but a callee can name it.
    Global {
        global: GlobalId,
        hidden: bool,
    },
    /// Nothing changes it.
    Constant,
}

/// `size` bytes, starting `offset` bytes from `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub base: Value,
    pub offset: i64,
    pub size: u32,
    pub object: Object,
}

/// The memory that an instruction may read, or may write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Nothing,
    At(Location),
    /// All that other functions and threads can reach.
    Visible,
}

impl Location {
    #[inline]
    pub fn may_overlap(&self, other: &Location) -> bool {
        use Object::*;
        if self.base == other.base {
            let distance = other.offset.wrapping_sub(self.offset);
            let first = if distance >= 0 { self } else { other };
            return first.size == UNBOUNDED || distance.unsigned_abs() < first.size.into();
        }
        match (self.object, other.object) {
            (Constant, _) | (_, Constant) => false,
            (Local { slot: first, .. }, Local { slot: second, .. }) => first == second,
            (Global { global: first, .. }, Global { global: second, .. }) => first == second,
            (Local { .. }, Global { .. } | Argument) | (Global { .. } | Argument, Local { .. }) => false,
            (Local { hidden, .. } | Global { hidden, .. }, _) | (_, Local { hidden, .. } | Global { hidden, .. }) => {
                !hidden
            }
            (Unknown | Argument, Unknown | Argument) => true,
        }
    }

    /// Whether every byte of `inner` is certainly one of these.
    #[inline]
    pub fn covers(&self, inner: &Location) -> bool {
        let spare = self.size.checked_sub(inner.size).filter(|_| self.size != UNBOUNDED);
        let distance = inner.offset.wrapping_sub(self.offset) as u64;
        self.base == inner.base && spare.is_some_and(|spare| distance <= spare.into())
    }
}

impl Region {
    #[inline]
    pub fn may_overlap(&self, location: &Location) -> bool {
        match self {
            Region::Nothing => false,
            Region::At(own) => own.may_overlap(location),
            Region::Visible => !matches!(location.object, Object::Constant | Object::Local { hidden: true, .. }),
        }
    }
}

/// The answers for one function. They stay true while no new way to reach an object is added.
pub struct Aliases<'a> {
    program: Program<'a>,
    roots: Roots,
    /// By instruction, for allocas.
    slots: Vec<Slot>,
    /// Globals with no alias in the source, whose address a pass has since sent through a phi or a select.
    merged_globals: FxHashSet<GlobalId>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    escapes: bool,
    is_read: bool,
}

impl<'a> Aliases<'a> {
    pub fn of(body: &Body, program: Program<'a>) -> Self {
        let roots = Roots::of(body);
        let mut slots = vec![Slot::default(); body.insts.len()];
        let mut merged_globals = FxHashSet::default();
        roots.for_each_usage(body, program, |root, usage| match (root.kind(), usage) {
            (ValueKind::Inst(slot), Usage::Escape) => slots[slot.index()].escapes = true,
            (ValueKind::Inst(slot), Usage::Read) => slots[slot.index()].is_read = true,
            (ValueKind::Global(global), Usage::Escape) if program.facts[global.index()].is_unaliased => {
                merged_globals.insert(global);
            }
            _ => {}
        });
        Aliases { program, roots, slots, merged_globals }
    }

    fn object(&self, body: &Body, pointer: Value) -> Object {
        match self.roots.root(body, pointer).kind() {
            ValueKind::Inst(slot) if body[slot].op.is_fixed_slot() => {
                Object::Local { slot, hidden: !self.slots[slot.index()].escapes }
            }
            ValueKind::Parameter(_) => Object::Argument,
            ValueKind::Global(global) => match self.program.module[global].as_variable() {
                Some(variable) if variable.constant && is_final(&self.program.module[global]) => Object::Constant,
                Some(_) => {
                    let hidden = self.program.facts[global.index()].is_unaliased;
                    Object::Global { global, hidden: hidden && !self.merged_globals.contains(&global) }
                }
                None => Object::Unknown,
            },
            _ => Object::Unknown,
        }
    }

    #[inline]
    fn location(&self, body: &Body, pointer: Value, size: Option<u64>) -> Location {
        let (base, offset) = split_offset(body, &self.program.module.types, pointer);
        let size = size.and_then(|size| size.try_into().ok()).unwrap_or(UNBOUNDED);
        Location { base, offset, size, object: self.object(body, base) }
    }

    /// Where a load or store goes, unless it is volatile or atomic.
    #[inline]
    pub fn accessed(&self, body: &Body, inst: InstId) -> Option<Location> {
        let (address, ty) = match body[inst].op {
            Op::Load { address, access } if access.is_plain() => (address, body[inst].ty),
            Op::Store { address, value, access } if access.is_plain() => (address, body.type_of(value)),
            _ => return None,
        };
        Some(self.location(body, address, Some(self.program.module.types.store_size(ty))))
    }

    /// What an instruction may read. One that orders memory, such as a fence, lets others read all that they can see.
    pub fn reads(&self, body: &Body, inst: InstId) -> Region {
        let op = body[inst].op;
        match (self.program.memory(op), op) {
            (Memory::Untouched, _) => Region::Nothing,
            (_, Op::Store { access, .. }) if access.is_plain() => Region::Nothing,
            _ => match self.program.transfer(body, op).map(|transfer| (transfer.source, transfer.length)) {
                Some((Source::Copy(from, _), length)) => self.transferred(body, from, length),
                Some((Source::Fill(_), _)) => Region::Nothing,
                None => self.accessed(body, inst).map_or(Region::Visible, Region::At),
            },
        }
    }

    #[inline]
    pub fn writes(&self, body: &Body, inst: InstId) -> Region {
        let op = body[inst].op;
        if self.program.memory(op) != Memory::Written {
            return Region::Nothing;
        }
        match self.program.transfer(body, op) {
            Some(transfer) => self.transferred(body, transfer.to, transfer.length),
            None => self.accessed(body, inst).map_or(Region::Visible, Region::At),
        }
    }

    fn transferred(&self, body: &Body, pointer: Value, length: Value) -> Region {
        Region::At(self.location(body, pointer, body.as_int(length).map(|length| length as u64)))
    }

    /// Whether a location is in a local that nothing ever reads.
    pub fn is_never_read(&self, location: &Location) -> bool {
        matches!(location.object, Object::Local { slot, hidden: true } if !self.slots[slot.index()].is_read)
    }

    /// Whether a location may be read at any time: it lies within a variable that certainly exists.
    pub fn is_dereferenceable(&self, body: &Body, location: &Location) -> bool {
        let end = u64::try_from(location.offset).map(|start| start + u64::from(location.size));
        variable_size(body, self.program.module, location.base).is_some_and(|size| end.is_ok_and(|end| end <= size))
    }
}
