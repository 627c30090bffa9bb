//! Finds the id of something that is stored elsewhere, by its content.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Each id is kept with its hash, so growing the table, or missing in it, looks at nothing else.
#[derive(Debug)]
pub struct HashIndex<Id>(HashTable<(Digest, Id)>);

/// The hash of some content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u32);

impl Digest {
    pub fn of(content: impl Hash) -> Digest {
        Digest(FxBuildHasher.hash_one(content) as u32)
    }

    /// Generated code counts its way through names and strings by the million. Texts that differ only in their last
    /// two bytes get buckets near each other, which are then found in the cache.
    pub fn of_text(text: &[u8]) -> Digest {
        let Some((start, &[before_last, last])) = text.split_last_chunk() else { return Digest::of(text) };
        // Every third bucket, so that no group of them fills up, and a tag of its own for each.
        const STEP: u32 = 1 << 25 | 3;
        let end = u32::from(before_last) * 267 + u32::from(last);
        Digest(Digest::of(start).0.wrapping_add(end.wrapping_mul(STEP)))
    }

    /// The table takes its buckets from the low bits and its tags from the high ones.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

impl<Id> Default for HashIndex<Id> {
    fn default() -> Self {
        HashIndex(HashTable::new())
    }
}

impl<Id: Copy> HashIndex<Id> {
    #[inline]
    pub fn find(&self, digest: Digest, is_wanted: impl Fn(Id) -> bool) -> Option<Id> {
        self.0.find(digest.widened(), |&(other, id)| other == digest && is_wanted(id)).map(|&(_, id)| id)
    }

    /// Adds an id that `find` has not found.
    pub fn insert(&mut self, digest: Digest, id: Id) {
        self.0.insert_unique(digest.widened(), (digest, id), |(digest, _)| digest.widened());
    }
}
