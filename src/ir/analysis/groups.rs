//! Many short lists in one allocation, such as the predecessors of every block.

use super::refill;
use std::ops::{Index, Range};

/// A list for each of the keys `0..n`. Pairs are added in any order and then sorted, stably, by counting.
#[derive(Debug)]
pub struct Groups<T> {
    pairs: Vec<(u32, T)>,
    /// Where each key's list begins in `items`, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Groups { pairs: Vec::new(), starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Groups<T> {
    /// With room for about this many items.
    pub fn with_capacity(items: usize) -> Self {
        Groups { pairs: Vec::with_capacity(items), ..Groups::default() }
    }

    /// Adds an item, which shows after the next [`Groups::finish`].
    #[inline]
    pub fn add(&mut self, key: usize, item: T) {
        self.pairs.push((key as u32, item));
    }

    /// Replaces the lists by the items added since the last call, whose keys are below `keys`.
    pub fn finish(&mut self, keys: usize) {
        refill(&mut self.starts, keys + 1, 0);
        let Some(&(_, filler)) = self.pairs.first() else { return self.items.clear() };
        for &(key, _) in &self.pairs {
            self.starts[key as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.items.resize(self.pairs.len(), filler);
        for (key, item) in self.pairs.drain(..).rev() {
            let start = &mut self.starts[key as usize];
            *start -= 1;
            self.items[*start as usize] = item;
        }
    }

    /// Keeps the items of every list that `keep` accepts.
    pub fn retain(&mut self, keep: impl Fn(T) -> bool) {
        let (mut next, mut kept) = (0, 0);
        for end in self.starts.iter_mut().skip(1) {
            for position in std::mem::replace(&mut next, *end)..*end {
                let item = self.items[position as usize];
                self.items[kept] = item;
                kept += usize::from(keep(item));
            }
            *end = kept as u32;
        }
        self.items.truncate(kept);
    }

    /// Where the lists of a run of keys lie in [`Groups::items`].
    #[inline]
    pub fn positions(&self, keys: Range<usize>) -> Range<usize> {
        self.starts[keys.start] as usize..self.starts[keys.end] as usize
    }

    /// The list of each key in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.starts.windows(2).map(|bounds| &self.items[bounds[0] as usize..bounds[1] as usize])
    }

    /// Every list, in the order of their keys.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy> Index<usize> for Groups<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: usize) -> &[T] {
        &self.items[self.positions(key..key + 1)]
    }
}
