//! Works on the functions of a module on several cores, with the same result as on one.

use crate::source::Span;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

/// Roughly how many instructions make a share of work that is worth handing to a thread.
const SHARE_WEIGHT: usize = 4096;

/// Starting a thread costs about as much as this many shares gain.
const SHARES_PER_THREAD: usize = 2;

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
    let finished = Mutex::new((0, BTreeMap::new(), collect));
    let run = || {
        let mut scratch = scratch();
        // A lock is poisoned only by a panic on another thread, which the scope passes on.
        while let Some((position, share)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            let output = work(&mut scratch, share);
            let Ok(mut finished) = finished.lock() else { return };
            let (turn, waiting, collect) = &mut *finished;
            waiting.insert(position, output);
            while let Some(output) = waiting.remove(turn) {
                collect(output);
                *turn += 1;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its part.
            let _ = std::thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, run);
        }
        run();
    });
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
