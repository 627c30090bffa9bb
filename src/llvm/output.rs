//! Where the text goes. It comes in numbered shares, from several threads, and is written in order.

use super::text::Text;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Output<'s> {
    /// With the outcome so far. Nothing is written after a failure.
    sink: Mutex<(&'s mut (dyn Write + Send), io::Result<()>)>,
    /// How many shares have been written whole.
    finished: AtomicUsize,
    spare_buffers: Mutex<Vec<Text>>,
}

impl<'s> Output<'s> {
    pub fn new(sink: &'s mut (dyn Write + Send)) -> Self {
        Output { sink: Mutex::new((sink, Ok(()))), finished: AtomicUsize::new(0), spare_buffers: Mutex::default() }
    }

    pub fn empty_buffer(&self) -> Text {
        lock(&self.spare_buffers).pop().unwrap_or_default()
    }

    /// Writes what there is of a share, if its turn has come. A huge function is then never held whole.
    pub fn write_early(&self, share: usize, text: &mut Text) {
        if self.finished.load(Ordering::Acquire) == share {
            self.write(text);
        }
    }

    /// Writes the rest of the next share.
    pub fn finish_share(&self, mut text: Text) {
        self.write(&mut text);
        self.finished.fetch_add(1, Ordering::Release);
        lock(&self.spare_buffers).push(text);
    }

    pub fn outcome(self) -> io::Result<()> {
        self.sink.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }

    fn write(&self, text: &mut Text) {
        let (sink, outcome) = &mut *lock(&self.sink);
        if outcome.is_ok() {
            *outcome = sink.write_all(text.as_bytes());
        }
        text.truncate(0);
    }
}

/// A lock is poisoned only by a panic on another thread, which ends the compilation anyway.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
