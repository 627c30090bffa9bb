//! The source pane: the text, and the diagnostics to show in it.

use super::pane::{Row, Style};
use super::places::Places;
use crate::diagnostics::{Item, Report, Severity};
use crate::explore::explain::count;
use crate::source::Span;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Source<'a> {
    name: &'a str,
    text: &'a str,
    first_line: u32,
    /// How many errors and warnings there are.
    status: String,
    /// Each is followed by its notes.
    diagnostics: Vec<Row>,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, report: &Report, places: &'a Places) -> Self {
        let warnings = report.items.iter().filter(|item| item.severity == Severity::Warning).count();
        let counts = [(report.items.len() - warnings, "error"), (warnings, "warning")];
        let counts: Vec<String> = counts.iter().filter(|it| it.0 > 0).map(|&(n, noun)| count(n as u64, noun)).collect();
        Source {
            name,
            text: &places.text,
            first_line: places.sources.locate(places.shown).map_or(1, |place| place.physical_line),
            status: counts.join(", "),
            diagnostics: report.items.iter().flat_map(|item| rows(item, places)).collect(),
        }
    }
}

fn rows(item: &Item, places: &Places) -> Vec<Row> {
    let diagnostic = &item.diagnostic;
    let (style, label) =
        if item.severity == Severity::Warning { (Style::Warning, "warning") } else { (Style::Error, "error") };
    let mut rows = vec![row(style, label, &diagnostic.message, diagnostic.span, places)];
    let clause = Some(diagnostic.entry.clause).filter(|clause| !clause.is_empty()).map(|it| format!("C11 {it}"));
    let flag = Some(item.flag.clone()).filter(|flag| !flag.is_empty());
    rows[0].aside = flag.into_iter().chain(clause).collect::<Vec<_>>().join(", ");
    let remarks = diagnostic.labels.iter().chain(&diagnostic.notes).filter(|(_, text)| !text.is_empty());
    rows.extend(remarks.map(|(span, text)| row(Style::Note, "note", text, *span, places)));
    for (span, replacement) in &diagnostic.fixes {
        let (old, new) = (String::from_utf8_lossy(places.sources.text(*span)), replacement.trim());
        let advice = match (old.is_empty(), new.is_empty()) {
            (true, _) => format!("insert {new}"),
            (_, true) => format!("remove {old}"),
            _ => format!("replace {old} with {new}"),
        };
        rows.push(row(Style::Note, "fix", &advice, *span, places));
    }
    rows
}

/// What is said of a header names its place there, and stands at the `#include`.
fn row(style: Style, label: &'static str, message: &str, span: Span, places: &Places) -> Row {
    let include = places.include_of(span);
    let text = match include.and(places.sources.locate(span)) {
        Some(place) => format!("{}:{}: {message}", place.path.display(), place.line),
        None => message.into(),
    };
    Row { label, at: places.at(include.unwrap_or(span)), ..Row::styled(style, 0, text) }
}
