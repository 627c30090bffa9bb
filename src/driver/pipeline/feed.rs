//! Carries what one stage makes to the next: at first by calling the stage, and from a thread of its own once the
//! file has proved large enough to repay starting one. The items are the same either way.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::thread::{self, Scope};

use crate::ir::parallel;

/// How many parcels may wait, and how many items one may hold. Together they bound how far a stage runs ahead.
const PARCELS_AHEAD: usize = 2;
const LARGEST_PARCEL: usize = 4;

/// A stage that makes its output a piece at a time.
pub trait Producer: Send {
    type Item: Send;
    /// The memory of an item that has been read.
    type Spent: Send;

    /// The next item, and whether it is the last.
    fn produce(&mut self, spent: Option<Self::Spent>) -> (Self::Item, bool);

    fn is_worth_a_thread(&self) -> bool;
}

pub struct Feed<'scope, 'env, P: Producer> {
    /// `None` once it has gone to its thread.
    producer: Option<P>,
    /// Taken when a thread is considered, which happens once.
    scope: Option<&'scope Scope<'scope, 'env>>,
    channels: Option<Channels<P>>,
    parcel: std::vec::IntoIter<P::Item>,
}

struct Channels<P: Producer> {
    ready: Receiver<Vec<P::Item>>,
    returned: Sender<P::Spent>,
}

impl<'scope, 'env, P: Producer + 'scope> Feed<'scope, 'env, P> {
    pub fn new(producer: P, scope: &'scope Scope<'scope, 'env>) -> Self {
        Feed { producer: Some(producer), scope: Some(scope), channels: None, parcel: Vec::new().into_iter() }
    }

    /// Trades an item that has been read for the next one. It must not be called after the last.
    pub fn next(&mut self, spent: Option<P::Spent>) -> P::Item {
        let Some(producer) = &mut self.producer else { return self.receive(spent).expect("a stage has crashed") };
        let (item, is_last) = producer.produce(spent);
        if !is_last
            && producer.is_worth_a_thread()
            && let Some(scope) = self.scope.take()
            && parallel::cores() > 1
        {
            self.start_thread(scope);
        }
        item
    }

    fn receive(&mut self, spent: Option<P::Spent>) -> Option<P::Item> {
        let Channels { ready, returned } = self.channels.as_ref()?;
        // The thread is gone once it has sent everything, and then the memory is simply freed.
        let _ = spent.map(|spent| returned.send(spent));
        if self.parcel.len() == 0 {
            self.parcel = ready.recv().ok()?.into_iter();
        }
        self.parcel.next()
    }

    /// The producer is sent once the thread exists, so that it stays here if the system refuses one.
    fn start_thread(&mut self, scope: &'scope Scope<'scope, 'env>) {
        let ((ready_sender, ready), (returned, spent)) = (mpsc::sync_channel(PARCELS_AHEAD), mpsc::channel());
        let (handover, arrival) = mpsc::sync_channel(1);
        let work = move || arrival.recv().map(|producer| run_ahead(producer, &ready_sender, &spent));
        if thread::Builder::new().stack_size(super::STACK_BYTES).spawn_scoped(scope, work).is_ok() {
            self.producer =
                self.producer.take().and_then(|producer| handover.send(producer).err()).map(|refused| refused.0);
            self.channels = Some(Channels { ready, returned });
        }
    }
}

/// Sends items until the last, or until nobody listens. To wake a thread costs as much as to read hundreds of tokens,
/// so while the reader is behind, items are gathered into larger parcels.
fn run_ahead<P: Producer>(mut producer: P, ready: &SyncSender<Vec<P::Item>>, spent: &Receiver<P::Spent>) {
    let mut parcel = Vec::new();
    loop {
        let (item, is_last) = producer.produce(spent.try_recv().ok());
        parcel.push(item);
        let is_full = is_last || parcel.len() == LARGEST_PARCEL;
        let is_heard = match ready.try_send(std::mem::take(&mut parcel)) {
            Err(TrySendError::Full(unsent)) if is_full => ready.send(unsent).is_ok(),
            Err(TrySendError::Full(unsent)) => {
                parcel = unsent;
                true
            }
            outcome => outcome.is_ok(),
        };
        if is_last || !is_heard {
            return;
        }
    }
}
