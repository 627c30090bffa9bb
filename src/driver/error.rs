//! What can go wrong outside the user's source text: flags, files, tools, and the compiler itself.

use std::io;
use std::path::{Path, PathBuf};

use crate::explore;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A failure that the user has been told about already, with its exit status.
    #[error("compilation failed")]
    Reported(u8),
    #[error("internal compiler error: {message}\nThis is a fault in miniclang, not in your program.")]
    Internal { place: String, message: String },

    #[error("unknown argument: '{0}'")]
    UnknownFlag(String),
    #[error("unknown argument '{flag}'; did you mean '{suggestion}'?")]
    MisspelledFlag { flag: String, suggestion: String },
    #[error("unsupported option '{flag}': {reason}")]
    RefusedFlag { flag: String, reason: &'static str },
    #[error("argument to '{0}' is missing (expected 1 value)")]
    MissingValue(&'static str),
    #[error("invalid value '{value}' in '{flag}'; expected {expected}")]
    InvalidValue { flag: String, value: String, expected: String },
    /// Flags that make no sense together.
    #[error("{0}")]
    Usage(&'static str),
    #[error("response file '{}' is nested more than {limit} deep", path.display())]
    NestedResponseFile { path: PathBuf, limit: usize },
    #[error("response file '{}' has an unclosed quote", .0.display())]
    UnclosedQuote(PathBuf),
    #[error("unknown target '{0}'; the targets are x86_64-linux-gnu and aarch64-linux-gnu")]
    UnknownTarget(String),

    #[error("no input files")]
    NoInput,
    #[error("'{}' is {language}, and miniclang compiles only C", path.display())]
    ForeignInput { path: PathBuf, language: &'static str },
    #[error("the output '{}' is also an input", .0.display())]
    OutputIsInput(PathBuf),
    #[error("the name {0:?} cannot be written in a Make rule")]
    UnfitForMake(PathBuf),
    #[error("cannot {action} '{}': {}", path.display(), describe(cause))]
    File { action: &'static str, path: PathBuf, cause: io::Error },

    #[error("cannot find '{name}'; {advice}")]
    MissingTool { name: String, advice: String },
    #[error("{role} command failed with {status} (use -v to see invocation)")]
    ToolFailed { role: &'static str, status: std::process::ExitStatus },
    #[error("{name} does not accept this file or these flags:\n{messages}")]
    ClangRefused { name: String, messages: String },

    #[error(transparent)]
    UnknownFunction(#[from] explore::UnknownFunction),
    #[error(transparent)]
    Page(#[from] explore::page::Error),
}

impl Error {
    pub const FAILURE: u8 = 1;

    /// `EX_SOFTWARE` of `<sysexits.h>`, so that a crash cannot be taken for a rejected program.
    const CRASH: u8 = 70;

    pub fn exit_status(&self) -> u8 {
        match self {
            Error::Reported(status) => *status,
            Error::Internal { .. } | Error::Page(explore::page::Error::BrokenIr(_)) => Error::CRASH,
            _ => Error::FAILURE,
        }
    }
}

/// The system's words, without Rust's "(os error 2)".
fn describe(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// Adds to an I/O error what was being done, and to which file.
pub trait Context<T> {
    fn context(self, action: &'static str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: &'static str, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::File { action, path: path.as_ref().into(), cause })
    }
}
