//! Searches a table of starting offsets, for callers whose next question is seldom far from their last.

/// The entries around the last answer that are tried before all are searched: so many, of which a few come before it.
const NEARBY: usize = 16;
const BEFORE: usize = 3;

/// The place of the last item that starts no later than `offset`, which the first must do.
#[inline]
pub fn find_near<T>(items: &[T], last: usize, offset: u32, start: impl Fn(&T) -> u32) -> usize {
    let first = last.saturating_sub(BEFORE);
    let nearby = items[first..].first_chunk::<NEARBY>();
    match nearby.map_or(0, |nearby| nearby.iter().filter(|item| start(item) <= offset).count()) {
        passed @ 1..NEARBY => first + passed - 1,
        _ => items.partition_point(|item| start(item) <= offset) - 1,
    }
}
