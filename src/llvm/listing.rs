//! One function as lines that know what they show, for the views that explain IR.

use super::Options;
use super::printer::{Print, Printer};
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
    id: GlobalId,
}

impl<'a> Listing<'a> {
    /// `body` is given apart from the module because a pass may be holding it.
    pub fn new(module: &'a Module, id: GlobalId, body: &'a Body, options: Options<'a>) -> Self {
        let mut printer = Printer::new(module, options, body);
        printer.enter_function(id, body);
        Listing { printer, id }
    }

    /// The whole definition.
    pub fn text(&mut self) -> String {
        self.header();
        self.printer.blocks();
        self.printer.take_text()
    }

    pub fn lines(&mut self) -> Vec<Line> {
        let body = self.printer.body;
        self.header();
        let mut lines = vec![Line { text: self.printer.take_text() + " {", subject: Subject::Header }];
        for &block in &body.layout {
            lines.extend((block != body.entry()).then(|| Line { text: String::new(), subject: Subject::Nothing }));
            self.printer.label(block);
            lines.push(Line { text: self.printer.take_text(), subject: Subject::Label(block) });
            for &inst in body.insts_of(block) {
                self.printer.instructions(&[inst]);
                lines.push(Line { text: self.printer.take_text().split_off("\n".len()), subject: Subject::Inst(inst) });
            }
        }
        lines.push(Line { text: "}".into(), subject: Subject::Nothing });
        lines
    }

    /// Such as `%add` or `42`.
    pub fn value(&mut self, value: Value) -> String {
        self.text_of(value)
    }

    /// Such as `%for.cond`.
    pub fn block(&mut self, block: BlockId) -> String {
        self.text_of(block)
    }

    pub fn ty(&mut self, ty: Ty) -> String {
        self.text_of(ty)
    }

    fn header(&mut self) {
        if let Some(function) = self.printer.module[self.id].as_function() {
            self.printer.function_header(self.id, function, None);
        }
    }

    fn text_of(&mut self, item: impl Print) -> String {
        item.print(&mut self.printer);
        self.printer.take_text()
    }
}

/// The definition of one function, with no attributes or metadata.
pub fn print_function(module: &Module, id: GlobalId, body: &Body) -> String {
    Listing::new(module, id, body, Options::default()).text()
}
