//! The stages, joined together: a source goes in, and a module, and then code, come out. Nothing here prints.
//!
//! ```text
//! preprocessor -> parser --parcels--> sema -> lower        then        opt -> llvm or x86_64
//! '- a thread, if worth it -'    '- a declaration at a time -'      '- functions in parallel -'
//! ```

mod back_end;
mod feed;
mod front_end;
mod middle_end;
mod reader;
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

/// Runs `work` on this thread, but with room to recurse. Under `ulimit -v` it leaves most of the limit for the heap.
pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    stacker::grow(limit.map_or(STACK_BYTES, |limit| STACK_BYTES.min(limit as usize / 4)), work)
}
