//! What happens to a function's names between one instruction and the next: blocks are placed, and names that
//! clang makes and then deletes are taken and freed.

use crate::ir::Body;
use std::ops::Range;

/// In the order in which they happen before one instruction.
#[derive(Clone, Copy)]
pub enum Kind {
    Free,
    Take,
    TakeAndFree,
    Place,
}

/// Its instruction, its kind and its subject, packed so that they sort as one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event(u64);

const SUBJECT_BITS: u32 = 30;

impl Event {
    fn new(before: u32, kind: Kind, subject: usize) -> Event {
        Event(u64::from(before) << 32 | (kind as u64) << SUBJECT_BITS | subject as u64)
    }

    /// The instruction that it precedes.
    pub fn before(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn kind(self) -> Kind {
        [Kind::Free, Kind::Take, Kind::TakeAndFree, Kind::Place][(self.0 >> SUBJECT_BITS) as usize % 4]
    }

    /// A position in the body's layout for `Place`, and otherwise in its erased names.
    pub fn subject(self) -> usize {
        self.0 as usize % (1 << SUBJECT_BITS)
    }
}

/// Two lists, since each is nearly in order already. The next event is at the end of one of them.
#[derive(Default)]
pub struct Events {
    of_blocks: Vec<Event>,
    of_erased: Vec<Event>,
}

impl Events {
    pub fn list(&mut self, body: &Body) {
        let blocks = body.layout.iter().enumerate().rev();
        self.of_blocks.extend(blocks.map(|(index, &block)| Event::new(body[block].placed_at, Kind::Place, index)));
        for (index, erased) in body.erased_names.iter().enumerate().rev() {
            let Range { start, end } = erased.lifetime;
            if start == end {
                self.of_erased.push(Event::new(start, Kind::TakeAndFree, index));
            } else {
                self.of_erased.extend([Event::new(end, Kind::Free, index), Event::new(start, Kind::Take, index)]);
            }
        }
        self.of_blocks.sort_by(|first, second| second.cmp(first));
        self.of_erased.sort_by(|first, second| second.cmp(first));
    }

    #[inline]
    pub fn take_next(&mut self) -> Option<Event> {
        let is_first = |erased: &mut Event| self.of_blocks.last().is_none_or(|block| *erased < *block);
        self.of_erased.pop_if(is_first).or_else(|| self.of_blocks.pop())
    }
}
