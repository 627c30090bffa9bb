#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Blocks of many sizes are made on several threads, and freed on another.
pub fn check() -> crate::Outcome {
    let blocks = |thread: u8| (0..2000).map(|size| vec![thread; size * 7]).collect::<Vec<_>>();
    let threads: Vec<_> = (1..=4).map(|thread| std::thread::spawn(move || blocks(thread))).collect();
    let bytes = threads.into_iter().flat_map(|thread| thread.join().unwrap()).flatten();
    assert_eq!(bytes.map(u64::from).sum::<u64>(), (1 + 2 + 3 + 4) * 7 * (1999 * 2000 / 2));
    Ok(())
}
