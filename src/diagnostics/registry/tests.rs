//! Keeps the reference in `docs/` equal to the registry. `INSTA_UPDATE=always ./run_tests.sh unit` rewrites it.

use std::collections::HashSet;

use super::*;
use crate::diagnostics::has_warning;

const TABLES: [(&str, &[Entry]); 6] = [
    ("Lexer and preprocessor", Lexical::ENTRIES),
    ("Parser", Syntax::ENTRIES),
    ("Semantic analysis", Semantic::ENTRIES),
    ("Suspicious code", Suspicious::ENTRIES),
    ("Code generation", Emission::ENTRIES),
    ("Options and pragmas", Control::ENTRIES),
];

const INTRODUCTION: &str = "# Every diagnostic

This page is generated from `src/diagnostics/registry`. The name is the `ruleId` in SARIF output, and braces mark what
is filled in. [diagnostics.md](diagnostics.md) explains the levels.
";

fn row(entry: &Entry) -> String {
    let level = match entry.level {
        Level::Fatal => "fatal",
        Level::Error | Level::DefaultError(_) => "error",
        Level::Warning(_) => "warning",
        Level::Extension(_) => "extension",
        Level::Off(_) => "off",
        Level::Pedantic(_) => "pedantic",
    };
    let flag = entry.level.flag().filter(|flag| !flag.is_empty()).map_or(String::new(), |flag| format!("`-W{flag}`"));
    let clause = if entry.clause.is_empty() { String::new() } else { entry.citation() };
    format!("| {} | {level} | {flag} | {clause} | `` {} `` |\n", entry.name, entry.message.replace('|', "\\|"))
}

#[test]
fn the_reference_lists_the_registry() {
    let section = |(title, entries): (&str, &[Entry])| {
        let rows: String = entries.iter().map(row).collect();
        format!("\n## {title}\n\n| Name | Level | Flag | Clause | Message |\n|---|---|---|---|---|\n{rows}")
    };
    let expected = INTRODUCTION.to_owned() + &TABLES.map(section).concat();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/diagnostics-reference.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "stale: INSTA_UPDATE=always ./run_tests.sh unit");
}

#[test]
fn names_are_unique_and_flags_are_known() {
    let mut names = HashSet::new();
    for entry in TABLES.iter().flat_map(|table| table.1) {
        assert!(names.insert(entry.name), "two rows are called {}", entry.name);
        assert!(entry.level.flag().is_none_or(|flag| flag.is_empty() || has_warning(flag)), "{entry:?}");
    }
}
