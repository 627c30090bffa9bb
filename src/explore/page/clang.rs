//! Clang's IR beside ours: a diff where a function differs, and clang's own text where it matches.

use super::ir::IrRows;
use super::pane::{Content, Row, Stage, Style, Syntax};
use crate::explore::compare::{Comparison, Function};
use crate::explore::diff::{self, Edit};

pub const CLANG: Stage = Stage {
    id: "clang",
    title: "Clang",
    introduction: "Clang's IR (−) against ours (+). Names, metadata and hints such as noundef do not count.",
    options: "--compare",
    syntax: Syntax::Llvm,
};

pub fn content(comparison: &Comparison, reference: &str, ours: &IrRows) -> Content {
    let mut rows = Vec::new();
    // What differs is what the reader came for.
    let (matching, differing): (Vec<_>, Vec<_>) = comparison.functions.iter().partition(|function| function.matches());
    for function in differing {
        let aside = match (function.theirs.is_empty(), function.ours.is_empty()) {
            (true, _) => "only we define it",
            (_, true) => "only clang defines it",
            _ => "differs",
        };
        rows.push(heading(function, Style::Differing, aside));
        for hunk in diff::hunks(&function.edits) {
            rows.push(Row::styled(Style::Remark, 1, format!("in {}", function.place_of(hunk))));
            rows.extend(hunk.iter().map(|&edit| line(function, edit, function.text_of(edit), ours)));
        }
    }
    for function in matching {
        rows.push(heading(function, Style::Matching, "matches; this is clang's text"));
        for (theirs, &edit) in function.theirs.iter().zip(&function.edits) {
            rows.extend((!theirs.original.is_empty()).then(|| line(function, edit, theirs.original.into(), ours)));
        }
    }
    Content { message: format!("{} {reference}", comparison.summary()), ..Content::of(rows) }
}

fn heading(function: &Function, style: Style, aside: &str) -> Row {
    Row { function: function.name.into(), aside: aside.into(), ..Row::styled(style, 0, function.name) }
}

fn line(function: &Function, edit: Edit, text: String, ours: &IrRows) -> Row {
    let at = match edit {
        Edit::Same(_, index) | Edit::Added(index) => {
            let below_header = function.ours[index].number - function.ours[0].number;
            ours.headers.get(function.name).and_then(|header| ours.rows.get(header + below_header)?.at)
        }
        Edit::Removed(_) => None,
    };
    Row { at, ..Row::styled(edit.into(), 1, text) }
}
