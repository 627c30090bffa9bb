//! Has the heap served in huge pages. Otherwise a fifth of a compilation goes on page faults, one for every 4 KiB.

/// To be called first of all, on the main thread, whose heap it concerns. Where the system lacks huge pages, nothing is lost.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prefer_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    /// Address space only: a page costs memory once it is touched.
    const RESERVED: usize = 128 << 20;
    /// A larger block gets its own mapping, which grows without being copied and goes back to the system when freed.
    const LARGEST_IN_HEAP: i32 = 4 << 20;

    // SAFETY: these calls change only where `malloc` finds memory and how the kernel backs it. No memory is read or
    // written here, and the advised range lies between two readings of the heap's end, so it is the heap's own.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, RESERVED as i32);
        // The first block makes the heap grow. The second, never touched, fills it up to the first huge page.
        let (old_end, first) = (libc::sbrk(0).addr(), libc::malloc(HUGE_PAGE).addr());
        let (start, end) = ((first + 2 * HUGE_PAGE).next_multiple_of(HUGE_PAGE), libc::sbrk(0));
        if (old_end..end.addr()).contains(&start) {
            libc::madvise(end.with_addr(start), end.addr() - start, libc::MADV_HUGEPAGE);
            std::hint::black_box(libc::malloc(start - first - HUGE_PAGE));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prefer_huge_pages() {}
