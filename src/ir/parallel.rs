//! Works on the functions of a module on several cores, with the same result as on one.

use crate::source::Span;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

/// Roughly how many instructions make a share of work that is worth handing to a thread.
const SHARE_WEIGHT: usize = 4096;

/// Starting a thread costs about as much as this many shares gain.
const SHARES_PER_THREAD: usize = 2;

/// How many finished outputs may pile up behind a slow collector.
const MAX_WAITING: usize = 4;

/// Enough for recursion over constants and types, whose depth the front end limits.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static CURRENT_SPAN: Cell<Span> = const { Cell::new(Span::NONE) };
}

/// Notes what this thread is compiling, so that an internal failure can name its place in the user's file.
pub fn working_on(span: Span) {
    CURRENT_SPAN.set(span);
}

pub fn current_span() -> Span {
    CURRENT_SPAN.get()
}

/// Cuts `items` into runs of similar total weight. The cuts do not depend on the number of cores.
pub fn shares<T>(items: &mut [T], weight: impl Fn(&T) -> usize) -> Vec<&mut [T]> {
    let mut total = 0;
    let ends_share = |item: &T| {
        total += weight(item);
        let full = total >= SHARE_WEIGHT;
        if full {
            total = 0;
        }
        full
    };
    items.split_inclusive_mut(ends_share).collect()
}

/// Runs `work` on each share and gives the results to `collect` in order, each as soon as its turn comes.
///
/// Every thread has its own scratch state, made by `scratch`, so that buffers are reused.
pub fn map_in_order<Share: Send, Scratch, Output: Send>(
    shares: Vec<Share>,
    scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, Share) -> Output + Sync,
    collect: impl FnMut(Output) + Send,
) {
    map_on_threads(thread_count(shares.len()), STACK_BYTES, shares, scratch, work, collect);
}

/// [`map_in_order`] on a given number of threads, which includes this one.
pub fn map_on_threads<Share: Send, Scratch, Output: Send>(
    threads: usize,
    stack_bytes: usize,
    shares: Vec<Share>,
    scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, Share) -> Output + Sync,
    collect: impl FnMut(Output) + Send,
) {
    let queue = Mutex::new(shares.into_iter().enumerate());
    let collector = Collector { waiting: Mutex::default(), next: Mutex::new((0, collect)) };
    let run = || {
        let mut scratch = scratch();
        // A lock is poisoned only by a panic on another thread, which the scope passes on.
        while let Some((position, share)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            collector.hand_in(position, work(&mut scratch, share));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its part.
            let _ = std::thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, run);
        }
        run();
    });
    collector.catch_up(true);
}

/// Collects outputs in order, on whichever thread is free to.
struct Collector<Output, Collect> {
    waiting: Mutex<BTreeMap<usize, Output>>,
    /// The position whose turn it is, and what takes its output.
    next: Mutex<(usize, Collect)>,
}

impl<Output, Collect: FnMut(Output)> Collector<Output, Collect> {
    /// If another thread is collecting, this one goes on with its work, unless that one has fallen far behind.
    fn hand_in(&self, position: usize, output: Output) {
        let Ok(mut waiting) = self.waiting.lock() else { return };
        waiting.insert(position, output);
        let must_wait = waiting.len() > MAX_WAITING;
        drop(waiting);
        self.catch_up(must_wait);
    }

    fn catch_up(&self, must_wait: bool) {
        let Some(mut next) = (if must_wait { self.next.lock().ok() } else { self.next.try_lock().ok() }) else {
            return;
        };
        let (turn, collect) = &mut *next;
        let take = |turn: &usize| self.waiting.lock().ok()?.remove(turn);
        while let Some(output) = take(turn) {
            collect(output);
            *turn += 1;
        }
    }
}

/// How many cores this process may use. Finding out reads several files, so it is done once.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

fn thread_count(shares: usize) -> usize {
    match shares / SHARES_PER_THREAD {
        0 | 1 => 1,
        useful => useful.min(cores()).min(8),
    }
}
