//! A set of small numbers that is emptied in constant time.

/// A member is an entry that holds the current stamp, so a new stamp empties the set.
#[derive(Debug, Default)]
pub struct Marks {
    stamps: Vec<u32>,
    current: u32,
}

impl Marks {
    /// Empties the set and makes room for the numbers below `limit`.
    pub fn reset(&mut self, limit: usize) {
        if self.current == u32::MAX {
            *self = Marks::default();
        }
        self.current += 1;
        if self.stamps.len() < limit {
            self.stamps.resize(limit, 0);
        }
    }

    /// Adds `number`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        std::mem::replace(&mut self.stamps[number], self.current) != self.current
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.stamps.get(number) == Some(&self.current)
    }
}
