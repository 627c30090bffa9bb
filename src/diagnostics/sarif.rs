//! Diagnostics as a SARIF 2.1.0 log, for tools.

use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::registry::Entry;
use super::{Item, Report, Severity};
use crate::source::{Location, Span};

impl Report<'_> {
    pub fn sarif(&self) -> String {
        let entries = self.items.iter().map(|item| item.diagnostic.entry);
        let rules: IndexMap<_, _> = entries.map(|entry| (entry.name, rule(entry))).collect();
        let results: Vec<_> = self.items.iter().map(|item| self.result(item)).collect();
        let rules: Vec<_> = rules.into_values().collect();
        let driver = json!({ "name": "miniclang", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
        let log = json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results }],
        });
        format!("{log:#}\n")
    }

    fn result(&self, Item { severity, diagnostic, .. }: &Item) -> Value {
        let locations: Vec<_> =
            self.place(diagnostic.span).map(|it| json!({ "physicalLocation": it })).into_iter().collect();
        let expansions = self.sources.macro_steps(diagnostic.span).into_iter().rev();
        let expansions =
            expansions.map(|step| (step.spelled_at, format!("expanded from macro '{}'", step.name.escape_ascii())));
        let labels = diagnostic.labels.iter().filter(|(_, text)| !text.is_empty());
        let related =
            labels.chain(&diagnostic.notes).cloned().chain(expansions).enumerate().map(|(id, (span, text))| {
                let mut related = json!({ "id": id, "message": { "text": text } });
                if let Some(place) = self.place(span) {
                    related["physicalLocation"] = place;
                }
                related
            });
        let changes: Vec<_> = diagnostic.fixes.iter().filter_map(|(span, text)| self.change(*span, text)).collect();
        json!({
            "ruleId": diagnostic.entry.name,
            "level": if *severity == Severity::Warning { "warning" } else { "error" },
            "message": { "text": diagnostic.message },
            "locations": locations,
            "relatedLocations": related.collect::<Vec<_>>(),
            "fixes": if changes.is_empty() { json!([]) } else { json!([{ "artifactChanges": changes }]) },
        })
    }

    fn change(&self, span: Span, text: &str) -> Option<Value> {
        let place = self.place(span).filter(|_| !span.is_from_macro_body())?;
        let replacement = json!({ "deletedRegion": place["region"], "insertedContent": { "text": text } });
        Some(json!({ "artifactLocation": place["artifactLocation"], "replacements": [replacement] }))
    }

    fn place(&self, span: Span) -> Option<Value> {
        let span = self.sources.file_span(span);
        let (start, end) = (self.sources.locate(span)?, self.sources.locate(span.after())?);
        let region = json!({
            "startLine": start.line, "startColumn": code_point_column(start),
            "endLine": end.line, "endColumn": code_point_column(end),
        });
        Some(json!({ "artifactLocation": { "uri": uri(start.path) }, "region": region }))
    }
}

fn rule(entry: &Entry) -> Value {
    let mut rule = json!({ "id": entry.name, "shortDescription": { "text": entry.message }, "properties": {} });
    if let Some(flag) = entry.level.flag().filter(|flag| !flag.is_empty()) {
        rule["properties"]["flag"] = format!("-W{flag}").into();
    }
    if !entry.clause.is_empty() {
        rule["properties"]["clause"] = entry.citation().into();
    }
    rule
}

fn code_point_column(location: Location) -> usize {
    String::from_utf8_lossy(location.line_before()).chars().count() + 1
}

/// A relative path stays a relative reference.
fn uri(path: &Path) -> String {
    let mut uri = String::from(if path.is_absolute() { "file://" } else { "" });
    for &byte in path.as_os_str().as_bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
