//! The stages, joined together: a source goes in, and a module, and then code, come out. Nothing here prints.
//!
//! ```text
//! preprocessor --batches--> parser --chunks--> sema -> lower      then      opt -> llvm or x86_64
//! '- each a thread, if worth it -'     '- a declaration at a time -'        '- functions in parallel -'
//! ```

mod back_end;
mod feed;
mod front_end;
mod middle_end;
mod reading;
mod source;

pub use back_end::{Form, generate};
pub use front_end::{Depth, Observer, Translation, preprocess, tokenize, translate};
pub use middle_end::optimize;
pub use source::Source;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::crash;
use super::error::Result;
use crate::source::SourceMap;

/// Room for the deepest nesting that the parser allows. Only the pages that are touched cost memory.
pub const STACK_BYTES: usize = 512 << 20;

/// Runs a stage on the module of the file `name`. A crash becomes an error at the place that it had reached.
pub fn guard<T>(name: &[u8], sources: &SourceMap, stage: impl FnOnce() -> T) -> Result<T> {
    crash::guard(stage).map_err(|crash| crash.into_error(Some(sources), OsStr::from_bytes(name).as_ref()))
}

/// Runs `work` where the stages have room to recurse, or on this stack if the system refuses a larger one.
pub fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
