//! The answers to questions that go through all the members of a type.
//!
//! A type can hold two of another, which holds two of a third, and so on, and still be small or empty. Were the
//! answers not kept, the time to find one would double with each level.

use super::abi::{aarch64, x86_64};
use super::prelude::*;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Range;

#[derive(Default)]
pub struct Answers {
    pub needs_no_element: FxHashMap<RecordId, bool>,
    pub least_align: FxHashMap<Ty, u64>,
    pub eightbytes: FxHashMap<(RecordId, u64), [x86_64::Eightbyte; 2]>,
    pub has_data: FxHashMap<(RecordId, Range<u64>), bool>,
    pub is_empty: FxHashMap<RecordId, bool>,
    pub holds_only_pointers: FxHashMap<RecordId, bool>,
    pub homogeneous: FxHashMap<RecordId, Option<aarch64::Homogeneous>>,
}

impl Context<'_> {
    /// The answer that `table` has for `question`, or else the one that `find` gives.
    pub fn remembered<Question: Eq + Hash, Answer: Copy>(
        &mut self,
        table: fn(&mut Answers) -> &mut FxHashMap<Question, Answer>,
        question: Question,
        find: impl FnOnce(&mut Self) -> Answer,
    ) -> Answer {
        if let Some(&known) = table(&mut self.program.answers).get(&question) {
            return known;
        }
        let answer = find(self);
        table(&mut self.program.answers).insert(question, answer);
        answer
    }
}
