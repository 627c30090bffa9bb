//! How severe each diagnostic is, given the `-W` options and the pragmas in force.

use std::sync::Arc;

use super::groups::{self, Group};
use super::registry::{Control, Entry, Level};
use super::{DiagnosticPragma, Diagnostics, suggest};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
    Fatal,
}

impl Severity {
    pub fn text(self) -> &'static str {
        match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
            Severity::Fatal => "fatal error",
        }
    }
}

/// What an option or a pragma does to a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    /// `-Wname`, which leaves an error an error.
    Enable,
    Ignore,
    /// `-Wno-error=name`, which enables nothing.
    Spare,
    /// `-Werror=name`, or a pragma.
    Set(Severity),
}

#[derive(Clone, Debug)]
pub struct Policy {
    /// `-w`.
    pub ignore_warnings: bool,
    pub pedantic: bool,
    pub pedantic_errors: bool,
    /// `-ferror-limit`; 0 is no limit.
    pub error_limit: usize,
    pub(super) warnings_are_errors: bool,
    pub(super) errors_are_fatal: bool,
    pub(super) warns_in_system_headers: bool,
    /// Options, then pragmas. Later ones prevail.
    settings: Vec<(Arc<Group>, Action)>,
    /// How many settings there were at each `push` that has not been popped.
    pushed: Vec<usize>,
}

impl Default for Policy {
    fn default() -> Self {
        Policy {
            ignore_warnings: false,
            pedantic: false,
            pedantic_errors: false,
            error_limit: 20,
            warnings_are_errors: false,
            errors_are_fatal: false,
            warns_in_system_headers: false,
            settings: Vec::new(),
            pushed: Vec::new(),
        }
    }
}

impl Policy {
    /// Obeys one option. `option` is the text after `-W`.
    pub fn warning_option(&mut self, option: &str, diagnostics: &mut Diagnostics) {
        let (is_on, rest) = option.strip_prefix("no-").map_or((true, option), |rest| (false, rest));
        let (name, action) = match rest.split_once('=') {
            None if rest == "error" => return self.warnings_are_errors = is_on,
            None if rest == "fatal-errors" => return self.errors_are_fatal = is_on,
            None if rest == "system-headers" => return self.warns_in_system_headers = is_on,
            None if rest.is_empty() => ("extra", Action::Enable),
            None if rest == "error-implicit-function-declaration" => (&rest["error-".len()..], error_action(is_on)),
            Some(("error", name)) => (name, error_action(is_on)),
            Some(("fatal-errors", name)) if is_on => (name, Action::Set(Severity::Fatal)),
            Some(("format", "0")) => ("format", Action::Ignore),
            Some((name @ ("frame-larger-than" | "larger-than" | "large-by-value-copy"), _)) => (name, Action::Enable),
            _ => (rest, if is_on { Action::Enable } else { Action::Ignore }),
        };
        if !self.set(name, action) {
            let diagnostic =
                diagnostics.report(Span::NONE, Control::UnknownWarningOption { option: option.to_owned() });
            if let Some(meant) = suggest::closest(name, groups::names()) {
                diagnostic.did_you_mean(Span::NONE, &format!("-W{}{meant}", option.strip_suffix(name).unwrap_or("")));
            }
        }
    }

    /// Obeys a pragma, or says what is wrong with it.
    pub fn pragma(&mut self, pragma: &DiagnosticPragma) -> Result<(), Control> {
        let (name, action) = match pragma {
            DiagnosticPragma::Push => {
                self.pushed.push(self.settings.len());
                return Ok(());
            }
            DiagnosticPragma::Pop => {
                self.settings.truncate(self.pushed.pop().ok_or(Control::UnmatchedDiagnosticPop)?);
                return Ok(());
            }
            DiagnosticPragma::Ignored(name) => (name, Action::Ignore),
            DiagnosticPragma::Warning(name) => (name, Action::Set(Severity::Warning)),
            DiagnosticPragma::Error(name) => (name, Action::Set(Severity::Error)),
            DiagnosticPragma::Fatal(name) => (name, Action::Set(Severity::Fatal)),
        };
        if self.set(name, action) { Ok(()) } else { Err(Control::UnknownWarningGroup { name: name.clone() }) }
    }

    /// Returns whether `name` is known.
    fn set(&mut self, name: &str, action: Action) -> bool {
        Group::named(name).map(|group| self.settings.push((Arc::new(group), action))).is_some()
    }

    /// How a diagnostic is shown outside system headers, if it is.
    pub fn severity(&self, entry: &Entry) -> Option<Severity> {
        let pedantic = if self.pedantic_errors { Severity::Error } else { Severity::Warning };
        let mut severity = match entry.level {
            Level::Fatal => return Some(Severity::Fatal),
            Level::Error => return Some(Severity::Error),
            Level::DefaultError(_) => Some(Severity::Error),
            Level::Warning(_) => Some(Severity::Warning),
            Level::Extension(_) => Some(pedantic),
            Level::Pedantic(_) => (self.pedantic || self.pedantic_errors).then_some(pedantic),
            Level::Off(_) => None,
        };
        let mut is_spared = false;
        for &(_, action) in self.settings.iter().filter(|(group, _)| group.contains(entry)) {
            is_spared |= matches!(action, Action::Spare | Action::Set(Severity::Warning));
            severity = match action {
                Action::Enable => severity.or(Some(Severity::Warning)),
                Action::Ignore => None,
                Action::Spare => severity.map(|_| Severity::Warning),
                Action::Set(severity) => Some(severity),
            };
        }
        let stays_an_error = matches!(entry.level, Level::DefaultError(_)) && severity > Some(Severity::Warning);
        match severity? {
            _ if self.ignore_warnings && !stays_an_error => None,
            Severity::Warning if self.warnings_are_errors && !is_spared => Some(Severity::Error),
            severity => Some(severity),
        }
    }
}

fn error_action(is_on: bool) -> Action {
    if is_on { Action::Set(Severity::Error) } else { Action::Spare }
}

/// Answers `__has_warning`. `option` may have its `-W`.
pub fn has_warning(option: &str) -> bool {
    Group::named(option.strip_prefix("-W").unwrap_or(option)).is_some()
}
