//! Carries batches of tokens to the parser: at first by calling the preprocessor, and from a second thread once the
//! file has proved large enough to repay starting one. The batches are the same either way.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use crate::ir::parallel;
use crate::lexer::Batch;
use crate::preprocessor::Preprocessor;

/// How much source text makes a second thread worth its start, and the traffic between the cores' caches.
const BYTES_WORTH_A_THREAD: usize = 2 << 20;

/// A byte of the main file counts for this many of a header, which is mostly comments and dead text.
const WEIGHT_OF_MAIN_FILE: usize = 16;

/// How far the preprocessor may run ahead. This bounds the memory that tokens take.
const BATCHES_AHEAD: usize = 16;

/// The lock only lends the preprocessor to one thread or the other. Nobody ever waits for it.
pub type Lent<'o> = Mutex<Preprocessor<'o>>;

pub struct TokenFeed<'scope, 'env, 'o> {
    preprocessor: &'env Lent<'o>,
    /// Taken when a thread is considered, which happens once.
    scope: Option<&'scope Scope<'scope, 'env>>,
    thread: Option<Channels>,
}

struct Channels {
    ready: Receiver<Batch>,
    spent: Sender<Batch>,
}

impl<'scope, 'env, 'o> TokenFeed<'scope, 'env, 'o> {
    pub fn new(preprocessor: &'env Lent<'o>, scope: &'scope Scope<'scope, 'env>) -> Self {
        TokenFeed { preprocessor, scope: Some(scope), thread: None }
    }

    /// Trades a batch that has been read for the next one.
    pub fn next_batch(&mut self, spent: Batch) -> Batch {
        if let Some(thread) = &self.thread {
            let _ = thread.spent.send(spent);
            return thread.ready.recv().expect("the preprocessor sends batches until the end of the file");
        }
        let mut preprocessor = borrow(self.preprocessor);
        preprocessor.recycle(spent);
        let batch = preprocessor.next_batch();
        let weight = preprocessor.bytes_read() + WEIGHT_OF_MAIN_FILE * preprocessor.main_file_size();
        let is_large = weight >= BYTES_WORTH_A_THREAD && !batch.is_last();
        drop(preprocessor);
        if is_large && let Some(scope) = self.scope.take() {
            self.thread = self.start_thread(scope);
        }
        batch
    }

    fn start_thread(&self, scope: &'scope Scope<'scope, 'env>) -> Option<Channels> {
        if parallel::cores() < 2 {
            return None;
        }
        let ((ready_sender, ready), (spent, spent_receiver)) = (mpsc::sync_channel(BATCHES_AHEAD), mpsc::channel());
        let preprocessor = self.preprocessor;
        let work = move || run_ahead(&mut borrow(preprocessor), &ready_sender, &spent_receiver);
        thread::Builder::new().stack_size(super::STACK_BYTES).spawn_scoped(scope, work).ok()?;
        Some(Channels { ready, spent })
    }
}

/// Sends batches until the file ends or the parser stops listening.
fn run_ahead(preprocessor: &mut Preprocessor, ready: &SyncSender<Batch>, spent: &Receiver<Batch>) {
    loop {
        if let Ok(batch) = spent.try_recv() {
            preprocessor.recycle(batch);
        }
        let batch = preprocessor.next_batch();
        let is_last = batch.is_last();
        if ready.send(batch).is_err() || is_last {
            return;
        }
    }
}

fn borrow<'a, 'o>(preprocessor: &'a Lent<'o>) -> MutexGuard<'a, Preprocessor<'o>> {
    preprocessor.lock().unwrap_or_else(PoisonError::into_inner)
}
