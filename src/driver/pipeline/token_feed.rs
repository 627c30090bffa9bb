//! Carries batches of tokens to the parser: at first by calling the preprocessor, and from a second thread once the
//! file has proved large enough to repay starting one. The batches are the same either way.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use crate::driver::memory;
use crate::ir::parallel;
use crate::lexer::Batch;
use crate::preprocessor::Preprocessor;

/// How much source text makes a second thread worth its start, and the traffic between the cores' caches.
const BYTES_WORTH_A_THREAD: usize = 2 << 20;

/// A byte of the main file counts for this many of a header, which is mostly comments and dead text.
const WEIGHT_OF_MAIN_FILE: usize = 16;

/// Batches cross between the threads in bundles, since waking a thread costs as much as parsing hundreds of tokens.
type Bundle = VecDeque<Batch>;

const BATCHES_IN_A_BUNDLE: usize = 8;

/// So many bundles go round, which bounds how far the preprocessor runs ahead and the memory that tokens take.
const BUNDLES: usize = 4;

/// The lock only lends the preprocessor to one thread or the other. Nobody ever waits for it.
pub type Lent<'o> = Mutex<Preprocessor<'o>>;

pub struct TokenFeed<'scope, 'env, 'o> {
    preprocessor: &'env Lent<'o>,
    /// Taken when a thread is considered, which happens once.
    scope: Option<&'scope Scope<'scope, 'env>>,
    thread: Option<Channels>,
}

struct Channels {
    ready: Receiver<Bundle>,
    spent: Sender<Bundle>,
    /// The batches that are still unread, and then those that have been traded for the others.
    bundle: Bundle,
    unread: usize,
}

impl Channels {
    fn next_batch(&mut self, spent: Batch) -> Batch {
        if self.unread == 0 {
            let _ = self.spent.send(std::mem::take(&mut self.bundle));
            self.bundle = self.ready.recv().expect("the preprocessor sends batches until the end of the file");
            self.unread = self.bundle.len();
        }
        self.unread -= 1;
        self.bundle.push_back(spent);
        self.bundle.pop_front().unwrap_or_default()
    }
}

impl<'scope, 'env, 'o> TokenFeed<'scope, 'env, 'o> {
    pub fn new(preprocessor: &'env Lent<'o>, scope: &'scope Scope<'scope, 'env>) -> Self {
        TokenFeed { preprocessor, scope: Some(scope), thread: None }
    }

    /// Trades a batch that has been read for the next one.
    pub fn next_batch(&mut self, spent: Batch) -> Batch {
        if let Some(thread) = &mut self.thread {
            return thread.next_batch(spent);
        }
        let mut preprocessor = borrow(self.preprocessor);
        let batch = preprocessor.next_batch(spent);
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
        let ((ready_sender, ready), (spent, spent_receiver)) = (mpsc::channel(), mpsc::channel());
        let preprocessor = self.preprocessor;
        let work = move || run_ahead(&mut borrow(preprocessor), &ready_sender, &spent_receiver);
        thread::Builder::new().stack_size(super::STACK_BYTES).spawn_scoped(scope, work).ok()?;
        Some(Channels { ready, spent, bundle: Bundle::new(), unread: 0 })
    }
}

/// Sends batches until the file ends or the parser stops listening.
fn run_ahead(preprocessor: &mut Preprocessor, ready: &Sender<Bundle>, spent: &Receiver<Bundle>) {
    for mut old in std::iter::repeat_with(Bundle::new).take(BUNDLES - 1).chain(spent) {
        let mut bundle = Bundle::with_capacity(BATCHES_IN_A_BUNDLE + 1);
        let is_finished = |bundle: &Bundle| bundle.back().is_some_and(Batch::is_last);
        while bundle.len() < BATCHES_IN_A_BUNDLE && !is_finished(&bundle) {
            bundle.push_back(preprocessor.next_batch(old.pop_front().unwrap_or_default()));
        }
        if is_finished(&bundle) | ready.send(bundle).is_err() {
            return;
        }
        memory::fetch_ahead();
    }
}

fn borrow<'a, 'o>(preprocessor: &'a Lent<'o>) -> MutexGuard<'a, Preprocessor<'o>> {
    preprocessor.lock().unwrap_or_else(PoisonError::into_inner)
}
