//! What the comparison with clang and the view of each pass share: two listings as one, with context.

use similar::{Algorithm, DiffOp, DiffTag};
use std::hash::Hash;

/// How many unchanged lines are shown on each side of a change.
const CONTEXT: usize = 3;

/// One line of a diff, by its index in the old listing, the new one, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Same(usize, usize),
    Removed(usize),
    Added(usize),
}

impl Edit {
    pub fn is_change(self) -> bool {
        !matches!(self, Edit::Same(..))
    }
}

pub fn operations<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Myers, old, new)
}

pub fn edits(operations: &[DiffOp]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (tag, old, new) in operations.iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            edits.extend(old.zip(new).map(|(old, new)| Edit::Same(old, new)));
        } else {
            edits.extend(old.map(Edit::Removed).chain(new.map(Edit::Added)));
        }
    }
    edits
}

/// The runs of changes, each with the lines around it.
pub fn hunks(edits: &[Edit]) -> Vec<&[Edit]> {
    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();
    for index in (0..edits.len()).filter(|&index| edits[index].is_change()) {
        let (start, end) = (index.saturating_sub(CONTEXT), edits.len().min(index + CONTEXT + 1));
        match ranges.last_mut() {
            Some(last) if start <= last.end => last.end = end,
            _ => ranges.push(start..end),
        }
    }
    ranges.into_iter().map(|range| &edits[range]).collect()
}
