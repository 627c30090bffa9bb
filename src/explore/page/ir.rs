//! The module's text, with each line of a function tied to its source and explained.

use super::pane::{Row, Stage, Syntax};
use super::places::Places;
use crate::explore::explain::{AbiNotes, Explainer};
use crate::ir::{BlockId, Body, GlobalId, Module};
use crate::llvm::{self, Subject};
use crate::source::Span;
use rustc_hash::FxHashMap;
use std::io;
use std::ops::Range;

pub const IR: Stage = Stage {
    id: "ir",
    title: "LLVM IR",
    introduction: "Each function becomes blocks of simple instructions. Select one to see what it does.",
    options: "-S -emit-llvm",
    syntax: Syntax::Llvm,
};

#[derive(Default)]
pub struct IrRows {
    /// The whole module, as it is printed.
    pub text: String,
    pub rows: Vec<Row>,
    /// The row of each function's header, by the function's name.
    pub headers: FxHashMap<String, usize>,
    /// The rows of each block, label included.
    pub blocks: FxHashMap<(GlobalId, BlockId), Range<usize>>,
}

impl IrRows {
    /// With a `filter`, there are rows only for that function.
    pub fn new(module: &Module, filter: Option<&str>, abi: &AbiNotes, places: &Places) -> io::Result<IrRows> {
        let mut printed = Vec::new();
        llvm::print(module, &llvm::Options::default(), &mut printed)?;
        let text = String::from_utf8_lossy(&printed).into_owned();
        let spans: FxHashMap<&[u8], Span> =
            module.emitted.iter().map(|&id| (&*module[id].name, module[id].span)).collect();
        let (mut ir, mut definitions, mut lines) = (IrRows::default(), module.definitions(), text.lines());
        while let Some(line) = lines.next() {
            if let Some((id, body)) = line.starts_with("define ").then(|| definitions.next()).flatten() {
                lines.find(|&line| line == "}");
                if filter.is_none_or(|name| *module[id].name == *name.as_bytes()) {
                    ir.function(module, id, body, abi, places);
                }
            } else if filter.is_none() {
                let span = global_named_in(line).and_then(|name| spans.get(name.as_bytes()));
                ir.rows.push(Row::code(line, span.and_then(|&span| places.at(span))));
            }
        }
        Ok(IrRows { text, ..ir })
    }

    fn function(&mut self, module: &Module, id: GlobalId, body: &Body, abi: &AbiNotes, places: &Places) {
        let mut explainer = Explainer::new(module, id, body, places.sources, abi);
        let mut block = body.entry();
        for line in explainer.listing().lines() {
            let (first, at) = (self.rows.len(), places.at(span_of(line.subject, module, id, body)));
            // Only a `switch` takes several rows; the gap before a label takes one.
            self.rows.extend(line.text.split('\n').map(|text| Row::code(text, at)));
            self.rows[first].note = explainer.explain(line.subject);
            match line.subject {
                Subject::Header => {
                    self.rows[first].function = String::from_utf8_lossy(&module[id].name).into();
                    self.headers.insert(self.rows[first].function.clone(), first);
                }
                Subject::Label(label) => block = label,
                Subject::Inst(_) => self.blocks.entry((id, block)).or_insert(first - 1..0).end = self.rows.len(),
                Subject::Nothing => {}
            }
        }
    }
}

/// The source of a line of a function.
pub fn span_of(subject: Subject, module: &Module, id: GlobalId, body: &Body) -> Span {
    match subject {
        Subject::Header => module[id].span,
        Subject::Inst(inst) => body.origin(inst).span,
        Subject::Label(_) | Subject::Nothing => Span::NONE,
    }
}

/// The name in `@name = ...` or `declare i32 @name(...)`.
fn global_named_in(line: &str) -> Option<&str> {
    let (before, rest) = line.split_once('@')?;
    rest.split([' ', '(']).next().filter(|_| before.is_empty() || before.starts_with("declare "))
}
