//! Errors and warnings as data.
//!
//! Stages report everything they see. Once the file is read, one place decides what is shown and how severely,
//! from `-W` flags, pragmas and system headers, so no stage needs the source map.

mod groups;
mod policy;
pub mod registry;
mod report;
mod sarif;
mod snippet;
pub mod suggest;
mod text;

pub use policy::{Policy, Severity, has_warning};
pub use report::{Item, Report};

use crate::source::Span;
use registry::{Entry, Kind, Level};

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub entry: &'static Entry,
    pub message: String,
    /// The caret goes at its start.
    pub span: Span,
    /// Further ranges to underline, each with a label that may be empty.
    pub labels: Vec<(Span, String)>,
    /// Related places, such as an earlier declaration. `Span::NONE` gives a note with no place.
    pub notes: Vec<(Span, String)>,
    /// Edits that would mend the program: replace the span with the text.
    pub fixes: Vec<(Span, String)>,
    /// It is shown only if all of these hold.
    conditions: Vec<Layout>,
}

/// A fact about where things stand in the source, which only the source map can settle.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// The two start in the same column.
    Aligned(Span, Span),
    /// The first starts in a later column than the second.
    IndentedBeyond(Span, Span),
    InMainFile(Span),
    /// An integer constant is not written in octal, hexadecimal or binary.
    IsDecimal(Span),
}

impl Diagnostic {
    pub fn new(span: Span, kind: impl Kind) -> Self {
        Diagnostic::worded(span, kind.entry(), kind.to_string())
    }

    fn worded(span: Span, entry: &'static Entry, message: String) -> Self {
        Diagnostic {
            entry,
            message,
            span,
            labels: Vec::new(),
            notes: Vec::new(),
            fixes: Vec::new(),
            conditions: Vec::new(),
        }
    }

    pub fn label(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn note(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.notes.push((span, text.into()));
        self
    }

    pub fn fix(&mut self, span: Span, replacement: impl Into<String>) -> &mut Self {
        self.fixes.push((span, replacement.into()));
        self
    }

    /// Offers `meant` in place of the text of `span`.
    pub fn did_you_mean(&mut self, span: Span, meant: &str) -> &mut Self {
        self.message += &format!("; did you mean '{meant}'?");
        self.fix(span, meant)
    }

    /// Offers to include the standard header that declares `name`, if there is one.
    pub fn suggest_header(&mut self, name: &str) -> &mut Self {
        const START_OF_MAIN_FILE: Span = Span { start: 1, end: 1 };
        let Some(header) = suggest::header_declaring(name) else { return self };
        self.note(Span::NONE, format!("'{name}' is declared in <{header}>"));
        self.fix(START_OF_MAIN_FILE, format!("#include <{header}>\n"))
    }

    pub fn only_if(&mut self, condition: Layout) -> &mut Self {
        self.conditions.push(condition);
        self
    }
}

/// `#pragma GCC diagnostic ...` or `#pragma clang diagnostic ...`. The text is the flag, without `-W`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiagnosticPragma {
    Push,
    Pop,
    Ignored(String),
    Warning(String),
    Error(String),
    Fatal(String),
}

impl DiagnosticPragma {
    /// The flag that the pragma turns on, if it does.
    pub fn enables(&self) -> Option<&str> {
        match self {
            Self::Warning(flag) | Self::Error(flag) | Self::Fatal(flag) => Some(flag),
            Self::Push | Self::Pop | Self::Ignored(_) => None,
        }
    }
}

/// What has been reported so far.
#[derive(Debug, Default)]
pub struct Diagnostics {
    reported: Vec<Diagnostic>,
    pragmas: Vec<(Span, DiagnosticPragma)>,
    /// The constructs that are marked with `__extension__`.
    extensions: Vec<Span>,
    errors: usize,
    has_fatal_error: bool,
    /// The options, until a pragma may overrule them. What they hide is neither worded nor kept.
    filter: Option<Policy>,
    /// Takes the labels and notes of what is hidden.
    discarded: Option<Diagnostic>,
}

impl Diagnostics {
    pub fn filtered_by(policy: Policy) -> Self {
        Diagnostics { filter: Some(policy), ..Diagnostics::default() }
    }

    /// The options that say what is shown, unless a pragma may have overruled them.
    pub fn filter(&self) -> Option<&Policy> {
        self.filter.as_ref()
    }

    #[cold]
    pub fn report(&mut self, span: Span, kind: impl Kind) -> &mut Diagnostic {
        if self.filter.as_ref().is_some_and(|policy| policy.severity(kind.entry()).is_none()) {
            return self.discarded.insert(Diagnostic::worded(span, kind.entry(), String::new()));
        }
        self.push(Diagnostic::new(span, kind))
    }

    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors += usize::from(matches!(diagnostic.entry.level, Level::Error | Level::Fatal));
        self.has_fatal_error |= diagnostic.entry.level == Level::Fatal;
        let index = self.reported.len();
        self.reported.push(diagnostic);
        &mut self.reported[index]
    }

    /// Records a pragma, which governs what is reported about the text after `span`.
    pub fn pragma(&mut self, span: Span, pragma: DiagnosticPragma) {
        self.filter.take_if(|_| pragma.enables().is_some());
        self.pragmas.push((span, pragma));
    }

    /// The pragmas so far, in the order of the source.
    pub fn pragmas(&self) -> &[(Span, DiagnosticPragma)] {
        &self.pragmas
    }

    /// Silences `-pedantic` within `span`, as GNU `__extension__` does.
    pub fn allow_extensions(&mut self, span: Span) {
        self.extensions.push(span);
    }

    /// Pragmas must be known before the text that they govern is checked.
    pub fn take_pragmas(&mut self, other: &mut Diagnostics) {
        other.pragmas.drain(..).for_each(|(span, pragma)| self.pragma(span, pragma));
    }

    /// Takes over what another stage has reported.
    pub fn append(&mut self, mut other: Diagnostics) {
        self.reported.append(&mut other.reported);
        self.take_pragmas(&mut other);
        self.extensions.append(&mut other.extensions);
        self.errors += other.errors;
        self.has_fatal_error |= other.has_fatal_error;
    }

    /// Gives away what has been reported since there were `earlier_errors`, but goes on counting all errors.
    pub fn hand_over(&mut self, earlier_errors: usize) -> Diagnostics {
        let (errors, has_fatal_error, filter) = (self.errors, self.has_fatal_error, self.filter.take());
        let emptied = Diagnostics { errors, has_fatal_error, filter, ..Diagnostics::default() };
        Diagnostics { errors: errors - earlier_errors, ..std::mem::replace(self, emptied) }
    }

    /// How many errors no flag can turn off. After one, the trees may be incomplete and nothing is lowered.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn has_fatal_error(&self) -> bool {
        self.has_fatal_error
    }

    /// Whether there are so many errors that nobody will read another, so a costly suggestion can be left out.
    pub fn is_flooded(&self) -> bool {
        self.errors > 100
    }

    pub fn is_empty(&self) -> bool {
        self.reported.is_empty()
    }
}
