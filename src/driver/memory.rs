//! Has memory served in huge pages. Otherwise a fifth of a compilation goes on page faults, one for every 4 KiB.
//! Where the system has no huge pages, nothing is lost.
//!
//! A small file just fits in the first huge page, and clearing a second adds a tenth to its time. So the stages reserve
//! no more room for their tables than such a file uses.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

/// A larger block gets its own mapping, which grows without being copied and goes back to the system when freed.
const LARGEST_IN_HEAP: usize = 4 << 20;

/// The system's allocator, asking for huge pages behind each large block. The `miniclang` command uses it.
pub struct HugePages;

// SAFETY: every request goes to `System` as it came, and every answer comes back unchanged.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// The advice covers whole pages, and `malloc`'s word after the block, so that it does not split the block's mapping.
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if size >= LARGEST_IN_HEAP && !block.is_null() {
        let before = block.addr() % 4096;
        // SAFETY: this advice changes only how the kernel backs the range, never what it holds.
        unsafe {
            libc::madvise(block.wrapping_sub(before).cast(), before + size + size_of::<usize>(), libc::MADV_HUGEPAGE)
        };
    }
    block
}

/// Does the same for the heap of small blocks. To be called first of all, on the main thread, whose heap it is.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prepare_heap() {
    /// Address space only: a page costs memory once it is touched.
    const RESERVED: i32 = 256 << 20;
    const LATER_GROWTH: i32 = 8 << 20;

    // SAFETY: these calls change only where `malloc` finds memory and how the kernel backs it. No memory is read or
    // written here, and the advised range lies between two readings of the heap's end, so it is the heap's own.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_IN_HEAP as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, RESERVED);
        // The first block makes the heap grow. The second, never touched, fills it up to the first huge page.
        let (old_end, first) = (libc::sbrk(0).addr(), libc::malloc(HUGE_PAGE).addr());
        libc::mallopt(libc::M_TOP_PAD, LATER_GROWTH);
        let (start, end) = ((first + HUGE_PAGE + 4096).next_multiple_of(HUGE_PAGE), libc::sbrk(0));
        if (old_end..end.addr()).contains(&start) {
            libc::madvise(end.with_addr(start), end.addr() - start, libc::MADV_HUGEPAGE);
            std::hint::black_box(libc::malloc(start - first - HUGE_PAGE));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare_heap() {}
