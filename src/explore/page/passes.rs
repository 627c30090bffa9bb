//! What each pass changed in each function.
//!
//! Lines are told apart by the instruction that they show and by its operands, not by their text: taking out one
//! instruction renumbers every `%N` after it, and those lines have not changed.

use super::ir::span_of;
use super::pane::{Range, Row, Stage, Style, Syntax};
use super::places::Places;
use crate::explore::diff::{self, Edit};
use crate::ir::{Body, GlobalId, Module, Op};
use crate::llvm::{self, Listing, Subject};
use crate::opt::Step;
use indexmap::IndexMap;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

pub const PASSES: Stage = Stage {
    id: "passes",
    title: "Passes",
    introduction: "The optimiser at -O1: each pass that changed a function, and the lines that it took out and put in.",
    options: "-O1 --print-changed",
    syntax: Syntax::Llvm,
};

/// A function of up to this many lines is shown whole at every step.
const LONGEST_WHOLE: usize = 40;

pub struct PassRows<'a> {
    places: &'a Places<'a>,
    functions: IndexMap<GlobalId, History>,
}

struct History {
    rows: Vec<Row>,
    latest: Snapshot,
}

#[derive(Default)]
struct Snapshot {
    lines: Vec<(String, Option<Range>)>,
    /// For each line, a hash of what it shows.
    keys: Vec<u64>,
}

impl<'a> PassRows<'a> {
    /// Starts from the functions as lowering left them.
    pub fn new(module: &Module, functions: &[(GlobalId, &Body)], places: &'a Places<'a>) -> Self {
        let history = |id: GlobalId, body| {
            let name = String::from_utf8_lossy(&module[id].name);
            let heading = Row { function: name.to_string(), ..Row::styled(Style::Heading, 0, name) };
            History { rows: vec![heading], latest: Snapshot::new(module, id, body, places) }
        };
        PassRows { places, functions: functions.iter().map(|&(id, body)| (id, history(id, body))).collect() }
    }

    pub fn record(&mut self, step: Step) {
        let Some(History { rows, latest }) = self.functions.get_mut(&step.function).filter(|_| step.changed) else {
            return;
        };
        let new = step.body.map(|body| Snapshot::new(step.module, step.function, body, self.places));
        let old = std::mem::replace(latest, new.unwrap_or_default());
        let edits = diff::edits(&diff::operations(&old.keys, &latest.keys));
        let removed = edits.iter().filter(|edit| matches!(edit, Edit::Removed(_))).count();
        let added = edits.iter().filter(|edit| matches!(edit, Edit::Added(_))).count();
        if removed + added == 0 {
            return;
        }
        let aside = format!("−{removed} +{added}  {}", step.pass.summary());
        rows.push(Row { aside, ..Row::styled(Style::Heading, 1, step.pass.name()) });
        let hunks = if edits.len() <= LONGEST_WHOLE { vec![&edits[..]] } else { diff::hunks(&edits) };
        for (index, hunk) in hunks.into_iter().enumerate() {
            rows.extend((index > 0).then(|| Row::styled(Style::Remark, 2, "⋯")));
            for &edit in hunk {
                let (text, at) = match edit {
                    Edit::Removed(index) => &old.lines[index],
                    Edit::Same(_, index) | Edit::Added(index) => &latest.lines[index],
                };
                rows.push(Row { at: *at, ..Row::styled(edit.into(), 2, text) });
            }
        }
    }

    pub fn into_rows(self) -> Vec<Row> {
        let mut rows = Vec::new();
        for mut history in self.functions.into_values() {
            if let [heading] = &mut history.rows[..] {
                heading.aside = "no pass changed it".into();
            }
            rows.append(&mut history.rows);
        }
        rows
    }
}

impl From<Edit> for Style {
    fn from(edit: Edit) -> Style {
        match edit {
            Edit::Same(..) => Style::Unchanged,
            Edit::Removed(_) => Style::Removed,
            Edit::Added(_) => Style::Added,
        }
    }
}

impl Snapshot {
    fn new(module: &Module, id: GlobalId, body: &Body, places: &Places) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for line in Listing::new(module, id, body, llvm::Options::default()).lines() {
            let (key, at) = (key(line.subject, body), places.at(span_of(line.subject, module, id, body)));
            for (part, text) in (0..).zip(line.text.lines()) {
                snapshot.keys.push(key.wrapping_add(part));
                snapshot.lines.push((text.into(), at));
            }
        }
        snapshot
    }
}

fn key(subject: Subject, body: &Body) -> u64 {
    let mut hasher = FxHasher::default();
    std::mem::discriminant(&subject).hash(&mut hasher);
    match subject {
        Subject::Header | Subject::Nothing => {}
        Subject::Label(block) => block.hash(&mut hasher),
        Subject::Inst(inst) => {
            (inst, body.incoming(inst)).hash(&mut hasher);
            body.for_each_operand(inst, |operand| operand.hash(&mut hasher));
            match body[inst].op {
                // Where these keep their operands does not show.
                Op::Phi { .. } | Op::Call { .. } => {}
                Op::Switch { default, cases, .. } => (default, &body.tables[cases.index()]).hash(&mut hasher),
                _ => body[inst].hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}
