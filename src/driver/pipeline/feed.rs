//! Carries parcels of syntax trees to sema: at first by calling the reader, and from a second thread once the file
//! has proved large enough to repay starting one. The parcels are the same either way.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::reader::{Parcel, Reader};
use crate::ir::parallel;

/// How far the reader may run ahead. This bounds the memory that trees take.
const PARCELS_AHEAD: usize = 16;

/// The lock only lends the reader to one thread or the other. Nobody ever waits for it.
pub type Lent<'p, 'o> = Mutex<Reader<'p, 'o>>;

pub struct Feed<'scope, 'env, 'p, 'o> {
    reader: &'env Lent<'p, 'o>,
    /// Taken when a thread is considered, which happens once.
    scope: Option<&'scope Scope<'scope, 'env>>,
    thread: Option<Channels>,
}

struct Channels {
    ready: Receiver<Parcel>,
    spent: Sender<Option<Parcel>>,
}

impl<'scope, 'env, 'p, 'o> Feed<'scope, 'env, 'p, 'o> {
    pub fn new(reader: &'env Lent<'p, 'o>, scope: &'scope Scope<'scope, 'env>) -> Self {
        Feed { reader, scope: Some(scope), thread: None }
    }

    /// Trades a parcel that has been read for the next one.
    pub fn next_parcel(&mut self, spent: Option<Parcel>) -> Parcel {
        if let Some(thread) = &self.thread {
            let _ = thread.spent.send(spent);
            return thread.ready.recv().expect("the reader sends parcels until the end of the file");
        }
        let mut reader = borrow(self.reader);
        let parcel = reader.next_parcel(spent);
        let is_large = reader.is_file_large() && !parcel.is_last;
        drop(reader);
        if is_large && let Some(scope) = self.scope.take() {
            self.thread = self.start_thread(scope);
        }
        parcel
    }

    fn start_thread(&self, scope: &'scope Scope<'scope, 'env>) -> Option<Channels> {
        if parallel::cores() < 2 {
            return None;
        }
        let ((ready_sender, ready), (spent, spent_receiver)) = (mpsc::channel(), mpsc::channel());
        let reader = self.reader;
        let work = move || run_ahead(&mut borrow(reader), &ready_sender, &spent_receiver);
        thread::Builder::new().stack_size(super::STACK_BYTES).spawn_scoped(scope, work).ok()?;
        Some(Channels { ready, spent })
    }
}

/// Sends parcels until the file ends or sema stops listening.
fn run_ahead(reader: &mut Reader, ready: &Sender<Parcel>, spent: &Receiver<Option<Parcel>>) {
    for old in std::iter::repeat_with(|| None).take(PARCELS_AHEAD).chain(spent) {
        let parcel = reader.next_parcel(old);
        if parcel.is_last | ready.send(parcel).is_err() {
            return;
        }
    }
}

fn borrow<'a, 'p, 'o>(reader: &'a Lent<'p, 'o>) -> MutexGuard<'a, Reader<'p, 'o>> {
    reader.lock().unwrap_or_else(PoisonError::into_inner)
}
