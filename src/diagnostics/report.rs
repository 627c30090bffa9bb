//! From all that the stages have reported to what the user is shown, in the order of the source.

use std::cell::LazyCell;

use super::registry::{Control, Level};
use super::{Diagnostic, DiagnosticPragma, Diagnostics, Layout, Policy, Severity};
use crate::source::{SourceMap, Span};

pub struct Report<'a> {
    pub items: Vec<Item>,
    pub(super) sources: &'a SourceMap,
}

/// A diagnostic that is to be shown.
#[derive(Debug)]
pub struct Item {
    pub severity: Severity,
    pub diagnostic: Diagnostic,
    /// What goes between brackets after the message, such as `-Werror,-Wunused-variable`. It may be empty.
    pub flag: String,
}

impl<'a> Report<'a> {
    pub fn new(diagnostics: Diagnostics, policy: &Policy, sources: &'a SourceMap) -> Self {
        let Diagnostics { mut reported, pragmas, extensions, errors, .. } = diagnostics;
        // After an error, a name may only seem unused because its use was skipped.
        let is_unreliable = |flag: &str| errors > 0 && flag.starts_with("unused-");
        let may_be_enabled = pragmas.iter().any(|(_, pragma)| pragma.enables().is_some());
        let is_marked_as_extension = extension_test(&extensions, sources);
        reported.retain(|diagnostic| {
            (may_be_enabled || policy.severity(diagnostic.entry).is_some())
                && !diagnostic.entry.level.flag().is_some_and(is_unreliable)
                && !is_marked_as_extension(diagnostic)
        });
        let mut report = Report { items: Vec::new(), sources };
        report.admit_in_order(reported, pragmas, policy.clone());
        report
            .items
            .dedup_by(|a, b| (a.diagnostic.span, &a.diagnostic.message) == (b.diagnostic.span, &b.diagnostic.message));
        report.stop_early(policy);
        report
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Whether the compilation has failed.
    pub fn has_errors(&self) -> bool {
        self.items.iter().any(|item| item.severity > Severity::Warning)
    }

    /// Goes through the translation unit, judging each diagnostic by the pragmas that come before it.
    fn admit_in_order(
        &mut self,
        reported: Vec<Diagnostic>,
        pragmas: Vec<(Span, DiagnosticPragma)>,
        mut policy: Policy,
    ) {
        enum Event {
            Pragma(DiagnosticPragma),
            Diagnostic(Diagnostic),
        }
        let pragmas = pragmas.into_iter().map(|(span, pragma)| (span, Event::Pragma(pragma)));
        let reported = reported.into_iter().map(|diagnostic| (diagnostic.span, Event::Diagnostic(diagnostic)));
        let mut events: Vec<_> = reported.chain(pragmas).collect();
        events.sort_by_cached_key(|&(span, _)| self.sources.translation_key(span));
        for (span, event) in events {
            let diagnostic = match event {
                Event::Diagnostic(diagnostic) => Some(diagnostic),
                Event::Pragma(pragma) => policy.pragma(&pragma).err().map(|fault| Diagnostic::new(span, fault)),
            };
            self.items.extend(diagnostic.and_then(|diagnostic| judge(diagnostic, &policy, self.sources)));
        }
    }

    /// Drops what follows a fatal error, or the last error that `-ferror-limit` allows.
    fn stop_early(&mut self, policy: &Policy) {
        let mut errors = 0;
        for (index, item) in self.items.iter_mut().enumerate().filter(|(_, item)| item.severity > Severity::Warning) {
            errors += 1;
            if errors == policy.error_limit + 1 && policy.error_limit != 0 {
                item.diagnostic = Diagnostic::new(Span::NONE, Control::TooManyErrors);
                (item.severity, item.flag) = (Severity::Fatal, "-ferror-limit=".to_owned());
            }
            if policy.errors_are_fatal || item.severity == Severity::Fatal {
                item.severity = Severity::Fatal;
                return self.items.truncate(index + 1);
            }
        }
    }
}

/// Decides whether and how a diagnostic is shown.
fn judge(diagnostic: Diagnostic, policy: &Policy, sources: &SourceMap) -> Option<Item> {
    let (level, span) = (diagnostic.entry.level, diagnostic.span);
    let severity = policy.severity(diagnostic.entry)?;
    let is_not_the_users = sources.is_in_system_header(span)
        || (matches!(level, Level::Pedantic(_)) && sources.is_from_system_macro(span));
    let is_hidden = level.flag().is_some() && is_not_the_users && !policy.warns_in_system_headers;
    if is_hidden || !diagnostic.conditions.iter().all(|&layout| holds(layout, sources) == Some(true)) {
        return None;
    }
    let was_raised = severity > Severity::Warning && !matches!(level, Level::DefaultError(_));
    let flag = match level.flag() {
        None => String::new(),
        Some("") => if was_raised { "-Werror" } else { "" }.to_owned(),
        Some(flag) => format!("{}-W{flag}", if was_raised { "-Werror," } else { "" }),
    };
    Some(Item { severity, diagnostic, flag })
}

/// Tells whether a diagnostic is a remark on an extension that lies in one of the spans `marked` by `__extension__`.
fn extension_test(marked: &[Span], sources: &SourceMap) -> impl Fn(&Diagnostic) -> bool {
    let sorted = move |edge: fn(Span) -> Span| {
        let mut keys: Vec<_> = marked.iter().map(|&span| sources.translation_key(edge(span))).collect();
        keys.sort_unstable();
        keys
    };
    let edges = LazyCell::new(move || [sorted(|span| span), sorted(Span::after)]);
    move |diagnostic| {
        matches!(diagnostic.entry.level, Level::Pedantic(_)) && {
            // It is inside a span if more have started by then than have ended.
            let key = sources.translation_key(diagnostic.span);
            let [started, ended] = edges.each_ref().map(|keys| keys.partition_point(|edge| *edge <= key));
            started > ended
        }
    }
}

fn holds(layout: Layout, sources: &SourceMap) -> Option<bool> {
    // Tab stops are 8 columns apart.
    let column = |span: Span| {
        let before = sources.line_before(span)?;
        Some(before.iter().fold(0, |column, &byte| if byte == b'\t' { column / 8 * 8 + 8 } else { column + 1 }))
    };
    Some(match layout {
        Layout::Aligned(first, second) => column(first)? == column(second)?,
        Layout::IndentedBeyond(first, second) => column(first)? > column(second)?,
        Layout::InMainFile(span) => sources.is_in_main_file(span),
        Layout::IsDecimal(span) => !sources.text(span).starts_with(b"0"),
    })
}
