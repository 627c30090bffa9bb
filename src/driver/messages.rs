//! What the user is told on standard error. A job gathers its messages, so that those of parallel jobs come out
//! whole and in the order of the inputs.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::error::{Error, Result};
use super::options::{DiagnosticFormat, Options};
use crate::diagnostics::Report;

pub struct Messages<'a> {
    options: &'a Options,
    text: Vec<u8>,
}

impl<'a> Messages<'a> {
    pub fn new(options: &'a Options) -> Self {
        Messages { options, text: Vec::new() }
    }

    /// Adds the diagnostics of one file, and fails if any is an error.
    pub fn report(&mut self, report: &Report) -> Result<()> {
        match self.options.diagnostic_format {
            DiagnosticFormat::Text if report.is_empty() => {}
            DiagnosticFormat::Text => self.text.extend(report.text(self.is_colored()).bytes()),
            DiagnosticFormat::Sarif => self.text.extend(report.sarif().bytes()),
        }
        if report.has_errors() { Err(Error::Reported(Error::FAILURE)) } else { Ok(()) }
    }

    pub fn error(&mut self, error: &Error) {
        match error {
            Error::Reported(_) => {}
            Error::Internal { place, .. } => self.line(place, "error", AnsiColor::Red, &error.to_string()),
            _ => self.line("miniclang", "error", AnsiColor::Red, &error.to_string()),
        }
    }

    pub fn warning(&mut self, text: &str) {
        if !self.options.policy.ignore_warnings {
            self.line("miniclang", "warning", AnsiColor::Magenta, text);
        }
    }

    /// Adds text that is neither an error nor a warning, such as a report that a flag asked for.
    pub fn plain(&mut self, text: &[u8]) {
        self.text.extend(text);
    }

    pub fn print(self) {
        print(&self.text);
    }

    fn line(&mut self, place: &str, severity: &str, color: AnsiColor, text: &str) {
        let style = if self.is_colored() { color.on_default().bold() } else { Style::new() };
        self.text.extend(format!("{place}: {style}{severity}:{style:#} {text}\n").bytes());
    }

    fn is_colored(&self) -> bool {
        let by_environment = || anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        self.options.color.unwrap_or_else(by_environment)
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn print(text: &[u8]) {
    let _ = io::stderr().write_all(text);
}
