//! Has memory served in huge pages. Otherwise a fifth of a compilation goes on page faults, one for every 4 KiB.
//! Where the system has no huge pages, nothing is lost.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

/// A larger block gets its own mapping, which grows without being copied and goes back to the system when freed.
const LARGEST_IN_HEAP: usize = 4 << 20;

/// The addresses that [`prepare_heap`] has set aside for the main thread's small blocks.
static HEAP: OnceLock<Range<usize>> = OnceLock::new();

/// Roughly how far into [`HEAP`] blocks have reached, and how far its pages have been fetched for them.
static REACHED: AtomicUsize = AtomicUsize::new(0);
static FETCHED: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, asking for huge pages behind each large block. The `miniclang` command uses it.
pub struct HugePages;

// SAFETY: every request goes to `System` as it came, and every answer comes back unchanged.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        noted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        noted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        noted(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn noted(block: *mut u8, size: usize) -> *mut u8 {
    if size >= PAGE && !block.is_null() {
        note(block.addr()..block.addr() + size);
    }
    block
}

#[inline(never)]
fn note(block: Range<usize>) {
    if HEAP.get().is_some_and(|heap| heap.contains(&block.start)) {
        REACHED.fetch_max(block.end, Relaxed);
    } else if block.len() >= LARGEST_IN_HEAP {
        // Whole pages, and `malloc`'s word after the block, so that the advice does not split the block's mapping.
        advise(block.start / PAGE * PAGE..block.end + size_of::<usize>(), Advice::UseHugePages);
    }
}

/// Has the system clear the huge page that the main thread will need next. On a thread with time to spare, this takes
/// up to a tenth off the wait for a large file.
pub fn fetch_ahead() {
    let start = REACHED.load(Relaxed).next_multiple_of(HUGE_PAGE);
    let end = start + HUGE_PAGE;
    if HEAP.get().is_some_and(|heap| heap.contains(&start) && end <= heap.end) && FETCHED.swap(end, Relaxed) != end {
        advise(start..end, Advice::Fetch);
    }
}

/// Has the heap of small blocks lie in huge pages. To be called first of all, on the main thread, whose heap it is.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prepare_heap() {
    /// Address space only: a page costs memory once it is touched.
    const RESERVED: i32 = 256 << 20;
    const LATER_GROWTH: i32 = 8 << 20;

    // SAFETY: these calls change only where `malloc` finds memory. No memory is read or written here.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_IN_HEAP as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, RESERVED);
        // The first block makes the heap grow. The second, never touched, fills it up to the first huge page.
        let (old_end, first) = (libc::sbrk(0).addr(), libc::malloc(HUGE_PAGE).addr());
        libc::mallopt(libc::M_TOP_PAD, LATER_GROWTH);
        let (start, end) = ((first + HUGE_PAGE + PAGE).next_multiple_of(HUGE_PAGE), libc::sbrk(0).addr());
        if (old_end..end).contains(&start) {
            advise(HEAP.get_or_init(|| start..end).clone(), Advice::UseHugePages);
            std::hint::black_box(libc::malloc(start - first - HUGE_PAGE));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare_heap() {}

enum Advice {
    UseHugePages,
    Fetch,
}

#[cfg(target_os = "linux")]
fn advise(addresses: Range<usize>, advice: Advice) {
    let advice = match advice {
        Advice::UseHugePages => libc::MADV_HUGEPAGE,
        Advice::Fetch => libc::MADV_POPULATE_WRITE,
    };
    // SAFETY: either advice changes only how and when the kernel backs the range, never what it holds.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(addresses.start), addresses.len(), advice) };
}

#[cfg(not(target_os = "linux"))]
fn advise(_: Range<usize>, _: Advice) {}
