//! One function as lines that know what they show, for the views that explain IR.

use super::Options;
use super::function::Predecessors;
use super::printer::Printer;
use crate::ir::{BlockId, Body, GlobalId, InstId, Module, Ty, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Header,
    Label(BlockId),
    Inst(InstId),
    /// The gap before a label, or the closing brace.
    Nothing,
}

/// A line with no break after it. Only a `switch` has breaks inside.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub subject: Subject,
}

/// A function whose values have been given their names.
pub struct Listing<'a> {
    printer: Printer<'a>,
    predecessors: Predecessors,
    id: GlobalId,
}

impl<'a> Listing<'a> {
    /// `body` is given apart from the module because a pass may be holding it.
    pub fn new(module: &'a Module, id: GlobalId, body: &'a Body, options: Options<'a>) -> Self {
        let (mut printer, mut predecessors) = (Printer::new(module, options, body), Predecessors::default());
        printer.enter_function(id, body, &mut predecessors);
        Listing { printer, predecessors, id }
    }

    /// The whole definition.
    pub fn text(&mut self) -> String {
        self.header();
        self.printer.blocks(&self.predecessors);
        self.take()
    }

    pub fn lines(&mut self) -> Vec<Line> {
        let body = self.printer.body;
        self.header();
        let mut lines = vec![Line { text: self.take() + " {", subject: Subject::Header }];
        for &block in &body.layout {
            lines.extend((block != body.entry()).then(|| Line { text: String::new(), subject: Subject::Nothing }));
            self.printer.label(block, &self.predecessors);
            lines.push(Line { text: self.take(), subject: Subject::Label(block) });
            for &inst in body.insts_of(block) {
                put!(&mut self.printer, "  ");
                self.printer.instruction(inst);
                lines.push(Line { text: self.take(), subject: Subject::Inst(inst) });
            }
        }
        lines.push(Line { text: "}".into(), subject: Subject::Nothing });
        lines
    }

    /// Such as `%add` or `42`.
    pub fn value(&mut self, value: Value) -> String {
        self.printer.text_of(value)
    }

    /// Such as `%for.cond`.
    pub fn block(&mut self, block: BlockId) -> String {
        self.printer.text_of(block)
    }

    pub fn ty(&mut self, ty: Ty) -> String {
        self.printer.text_of(ty)
    }

    fn header(&mut self) {
        if let Some(function) = self.printer.module[self.id].as_function() {
            self.printer.function_header(self.id, function, None);
        }
    }

    fn take(&mut self) -> String {
        let text = String::from_utf8_lossy(&self.printer.out).into_owned();
        self.printer.out.clear();
        text
    }
}

/// The definition of one function, with no attributes or metadata.
pub fn print_function(module: &Module, id: GlobalId, body: &Body) -> String {
    Listing::new(module, id, body, Options::default()).text()
}
