//! Errors and warnings as data.
//!
//! Stages report everything they see. Once the file is read, one place decides what is shown and how severely,
//! from `-W` flags, pragmas and system headers, so no stage needs the source map.

pub mod registry;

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
}

impl Diagnostic {
    pub fn new(span: Span, kind: impl Kind) -> Self {
        let (entry, message) = (kind.entry(), kind.to_string());
        Diagnostic { entry, message, span, labels: Vec::new(), notes: Vec::new(), fixes: Vec::new() }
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

/// What has been reported so far.
#[derive(Debug, Default)]
pub struct Diagnostics {
    reported: Vec<Diagnostic>,
    pragmas: Vec<(Span, DiagnosticPragma)>,
    errors: usize,
}

impl Diagnostics {
    #[cold]
    pub fn report(&mut self, span: Span, kind: impl Kind) -> &mut Diagnostic {
        self.push(Diagnostic::new(span, kind))
    }

    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors += usize::from(matches!(diagnostic.entry.level, Level::Error | Level::Fatal));
        let index = self.reported.len();
        self.reported.push(diagnostic);
        &mut self.reported[index]
    }

    /// Records a pragma, which governs what is reported about the text after `span`.
    pub fn pragma(&mut self, span: Span, pragma: DiagnosticPragma) {
        self.pragmas.push((span, pragma));
    }

    /// Takes over what another stage has reported.
    pub fn append(&mut self, mut other: Diagnostics) {
        self.reported.append(&mut other.reported);
        self.pragmas.append(&mut other.pragmas);
        self.errors += other.errors;
    }

    /// How many errors no flag can turn off. After one, the trees may be incomplete and nothing is lowered.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.reported
    }
}
