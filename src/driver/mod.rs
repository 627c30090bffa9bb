//! The program: from a command line to files. Only this stage starts processes or writes to the user.
//!
//! ```text
//! command_line -> options -> build -+-> job (one per source, in parallel) -> pipeline -> output
//!                                   '-> tools (assembler, linker)
//! ```

mod build;
mod command_line;
mod crash;
mod error;
mod inspect;
mod interrupt;
mod job;
pub mod library;
mod make_rule;
mod memory;
mod messages;
mod options;
mod output;
mod pipeline;
mod query;
mod timing;
mod tools;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

pub use memory::HugePages;

use error::Result;
use messages::Messages;
use options::Options;
use output::Destination;

/// Does what the `miniclang` command does with `arguments`, which do not include the program's name.
///
/// This is meant to be all that a process does: it tunes the heap and installs a panic hook. On success it ends the
/// process, which leaves memory and threads for the system to reclaim, or under `--run` becomes the compiled program.
pub fn run_command_line(arguments: Vec<OsString>) -> ExitCode {
    memory::prepare_heap();
    crash::record_panics();
    let mut options = Options::default();
    let outcome = command_line::parse(arguments, &mut options).and_then(|()| options.read_environment());
    let outcome = outcome.and_then(|()| {
        let guarded = crash::guard(|| pipeline::on_large_stack(|| obey(&options).map(|()| std::process::exit(0))));
        guarded.map_err(|crash| crash.into_error(None, Path::new("miniclang")))?
    });
    outcome.unwrap_or_else(|error| {
        let mut messages = Messages::new(&options);
        messages.error(&error);
        messages.print();
        error.exit_status().into()
    })
}

fn obey(options: &Options) -> Result<()> {
    if let Some(query) = &options.query {
        return Destination::StandardOutput.write(query::answer(query, options)?.as_bytes());
    }
    if let Some(expression) = &options.expression {
        return inspect::evaluate(expression, options);
    }
    if options.verbose || options.dry_run {
        messages::print(query::banner(options).as_bytes());
        if options.inputs.is_empty() {
            return Ok(());
        }
    }
    build::build(options)
}
