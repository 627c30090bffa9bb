//! `--compare`: our IR against clang's, function by function.
//!
//! Two functions match when their lines have the same shapes and one renaming of values and blocks turns one into the
//! other. Lines are lined up by shape alone, so an extra instruction shows as one line, however it shifts the numbers.

mod normalize;
#[cfg(test)]
mod tests;
mod words;

use super::diff::{self, Edit};
use anstyle::{AnsiColor, Style};
pub use normalize::Line;
use rustc_hash::{FxHashMap, FxHashSet};
use similar::DiffOp;
use std::io::{self, Write};

/// Long constants are cut to this many characters where a diff shows them.
const LONGEST_CONSTANT: usize = 120;

pub struct Comparison<'a> {
    /// In clang's order, then those that only we define.
    pub functions: Vec<Function<'a>>,
}

/// A side that does not define the function has no lines.
pub struct Function<'a> {
    pub name: &'a str,
    pub theirs: Vec<Line<'a>>,
    pub ours: Vec<Line<'a>>,
    /// From `theirs` to `ours`.
    pub edits: Vec<Edit>,
}

impl<'a> Comparison<'a> {
    /// Compares the functions of two modules, or only the one that `filter` names.
    pub fn new(theirs: &'a str, ours: &'a str, filter: Option<&str>) -> Self {
        let mut ours = normalize::functions(ours);
        let mut pairs = Vec::new();
        for (name, theirs) in normalize::functions(theirs) {
            pairs.push((name, theirs, ours.get_mut(name).map(std::mem::take).unwrap_or_default()));
        }
        pairs.extend(ours.into_iter().filter(|(_, ours)| !ours.is_empty()).map(|(name, ours)| (name, vec![], ours)));
        pairs.retain(|&(name, ..)| filter.is_none_or(|filter| filter == name));
        let functions = pairs.into_iter().map(|(name, theirs, ours)| {
            let edits = line_up(&theirs, &ours);
            Function { name, theirs, ours, edits }
        });
        Comparison { functions: functions.collect() }
    }

    pub fn all_match(&self) -> bool {
        self.functions.iter().all(Function::matches)
    }

    pub fn summary(&self) -> String {
        let matching = self.functions.iter().filter(|function| function.matches()).count();
        format!("{matching} of {} functions match", self.functions.len())
    }

    /// Writes the differences in ANSI colours, then the summary. `reference` says where the other IR came from.
    pub fn print(&self, reference: &str, out: &mut dyn Write) -> io::Result<()> {
        let (bold, faint) = (Style::new().bold(), Style::new().dimmed());
        let (red, green) = (AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
        for function in self.functions.iter().filter(|function| !function.matches()) {
            for (mark, side, lines) in [("---", reference, &function.theirs), ("+++", "miniclang", &function.ours)] {
                let remark = if lines.is_empty() { " (not defined)" } else { "" };
                writeln!(out, "{bold}{mark} {side}: {}{remark}{bold:#}", function.name)?;
            }
            for hunk in diff::hunks(&function.edits) {
                writeln!(out, "{faint}@@ {} @@{faint:#}", function.place_of(hunk))?;
                for &edit in hunk {
                    let (mark, style) = match edit {
                        Edit::Same(..) => (' ', Style::new()),
                        Edit::Removed(_) => ('-', red),
                        Edit::Added(_) => ('+', green),
                    };
                    writeln!(out, "{style}{mark}{}{style:#}", function.text_of(edit))?;
                }
            }
            writeln!(out)?;
        }
        let style = if self.all_match() { green } else { red }.bold();
        writeln!(out, "{style}{}{style:#}", self.summary())
    }
}

impl Function<'_> {
    pub fn matches(&self) -> bool {
        !self.edits.iter().any(|edit| edit.is_change())
    }

    fn side_of(&self, edit: Edit) -> (&[Line<'_>], usize) {
        match edit {
            Edit::Removed(index) => (&self.theirs, index),
            Edit::Same(_, index) | Edit::Added(index) => (&self.ours, index),
        }
    }

    /// A changed line spells out its private constants, since the difference may lie in them.
    pub fn text_of(&self, edit: Edit) -> String {
        let (lines, index) = self.side_of(edit);
        let mut text = lines[index].text.clone();
        for (name, contents) in lines[index].constants.iter().filter(|_| edit.is_change()) {
            text.extend(["  ; ", name, " = "]);
            text.extend(contents.chars().take(LONGEST_CONSTANT));
        }
        text
    }

    /// The block that holds the first change of a hunk.
    pub fn place_of(&self, hunk: &[Edit]) -> String {
        let (lines, index) = self.side_of(hunk.iter().copied().find(|edit| edit.is_change()).unwrap_or(hunk[0]));
        let label = lines[..=index].iter().rfind(|line| line.text.ends_with(':'));
        label.map_or("signature".into(), |label| format!("%{}", label.locals[0]))
    }
}

/// Lines of the same shape still differ if they use different values, so those become a removal and an addition.
fn line_up(theirs: &[Line], ours: &[Line]) -> Vec<Edit> {
    let shapes = |lines: &[Line]| lines.iter().map(|line| line.shape.clone()).collect::<Vec<_>>();
    let operations = diff::operations(&shapes(theirs), &shapes(ours));
    let renaming = Renaming::new(&operations, theirs, ours);
    let mut edits = Vec::new();
    for edit in diff::edits(&operations) {
        match edit {
            Edit::Same(old, new) if !renaming.agrees(&theirs[old], &ours[new]) => {
                edits.extend([Edit::Removed(old), Edit::Added(new)]);
            }
            _ => edits.push(edit),
        }
    }
    edits
}

/// Which of our names each of theirs stands for.
struct Renaming<'a> {
    to_ours: FxHashMap<&'a str, &'a str>,
    taken: FxHashSet<&'a str>,
}

impl<'a> Renaming<'a> {
    /// Pairs the names defined by lines that stand opposite each other, even where one replaces the other.
    fn new(operations: &[DiffOp], theirs: &'a [Line], ours: &'a [Line]) -> Self {
        let defined = |line: &'a Line| line.locals[..line.defined].iter().map(String::as_str);
        let opposite = operations.iter().flat_map(|operation| operation.old_range().zip(operation.new_range()));
        let to_ours: FxHashMap<&str, &str> =
            opposite.flat_map(|(old, new)| defined(&theirs[old]).zip(defined(&ours[new]))).collect();
        Renaming { taken: to_ours.values().copied().collect(), to_ours }
    }

    /// Two names that both lack a partner agree: their definitions are already shown as changes.
    fn agrees(&self, theirs: &Line, ours: &Line) -> bool {
        theirs.locals.iter().zip(&ours.locals).all(|(theirs, ours)| match self.to_ours.get(theirs.as_str()) {
            Some(partner) => partner == ours,
            None => !self.taken.contains(ours.as_str()),
        })
    }
}
