//! Turns a panic, on any thread, into an error that names the place in the user's file.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use super::error::Error;
use crate::ir::parallel;
use crate::source::{SourceMap, Span};

/// The first panic that nobody has reported yet. Those after it only pass it on to other threads.
static UNREPORTED: Mutex<Option<Crash>> = Mutex::new(None);

pub struct Crash {
    message: String,
    span: Span,
}

/// Replaces Rust's message with a record for [`guard`], unless a developer has asked for a backtrace.
pub fn record_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if std::env::var_os("RUST_BACKTRACE").is_some() {
            print(panic);
        }
        let origin = panic.location().map(|at| format!(" ({}:{})", at.file(), at.line())).unwrap_or_default();
        let crash = Crash { message: message_of(panic.payload()) + &origin, span: parallel::current_span() };
        UNREPORTED.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(crash);
    }));
}

/// Runs `work`, whose state must not be relied on if it crashes.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Crash> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let recorded = UNREPORTED.lock().unwrap_or_else(PoisonError::into_inner).take();
        recorded.unwrap_or_else(|| Crash { message: message_of(&*payload), span: parallel::current_span() })
    })
}

fn message_of(payload: &(dyn std::any::Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    text.unwrap_or("a thread failed").to_owned()
}

impl Crash {
    /// The error, at the line that was being compiled if that is known, and otherwise at `fallback`.
    pub fn into_error(self, sources: Option<&SourceMap>, fallback: &std::path::Path) -> Error {
        let place = match sources.and_then(|sources| sources.locate(self.span)) {
            Some(at) => format!("{}:{}:{}", at.path.display(), at.line, at.column),
            None => fallback.display().to_string(),
        };
        Error::Internal { place, message: self.message }
    }
}
