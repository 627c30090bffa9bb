//! The system's assembler, for `.s` and `.S` inputs and for assembly in C that the back end cannot encode.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::driver::error::Result;
use crate::driver::options::Options;
use crate::driver::output::Destination;

/// Who wrote the assembly text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    User,
    /// The text then holds its own debug information.
    Compiler,
}

/// Assembles the file at `source`, or standard input if that is `-`.
pub fn assemble(source: &Path, author: Author, object: &Destination, options: &Options) -> Result<()> {
    let mut command = Command::new(super::find_binutil("as".as_ref(), options.target())?);
    if options.debug && author == Author::User {
        command.arg(format!("--gdwarf-{}", options.dwarf_version));
        for (old, new) in &options.debug_prefix_map {
            let pair: OsString = [old.as_os_str(), "=".as_ref(), new.as_os_str()].into_iter().collect();
            command.arg("--debug-prefix-map").arg(pair);
        }
    }
    for directory in &options.preprocessor.search.user {
        command.arg("-I").arg(directory);
    }
    command.args(&options.assembler_arguments);
    command.args((source.as_os_str() != "-").then(|| super::as_operand(source)));
    super::make("assembler", command, object, options)
}
