//! The body of a function definition: labels with their predecessors, and instructions.

use super::names::Between;
use super::printer::Printer;
use crate::ir::{BlockId, Body, GlobalId, InstId};

/// The column at which LLVM starts the comment after a label.
const COMMENT_COLUMN: usize = 50;

impl<'a> Printer<'a> {
    pub fn enter_function(&mut self, function: GlobalId, body: &'a Body) {
        (self.function, self.body) = (Some(function), body);
        self.names.assign(body, self.module, self.options.discard_names);
        self.predecessors.compute(body);
    }

    /// From the opening brace to the closing one.
    pub fn blocks(&mut self) {
        let body = self.body;
        let mut shown_line = None;
        put!(self, " {");
        for &block in &body.layout {
            // LLVM leaves out the label of an entry block that has only a number.
            if block != body.entry() || !self.names.of(block).is_number() {
                put!(self, "\n");
                self.label(block);
            }
            if self.options.source_comments || self.locations.is_some() {
                body.insts_of(block).iter().for_each(|&inst| self.annotated_instruction(inst, &mut shown_line));
            } else {
                self.instructions(body.insts_of(block));
            }
            put!(self, "\n");
        }
        put!(self, "}\n");
    }

    pub fn label(&mut self, block: BlockId) {
        let start = self.out.len();
        put!(self, Between("", block, ":"));
        if block == self.body.entry() {
            return;
        }
        let spaces = (start + COMMENT_COLUMN).saturating_sub(self.out.len()).max(1);
        self.out.push_padded(&[b' '; COMMENT_COLUMN], spaces);
        if let Some(from) = self.predecessors.only(block) {
            return put!(self, Between("; preds = %", from, ""));
        }
        let edges = self.predecessors.of(block);
        put!(self, if edges.is_empty() { "; No predecessors!" } else { "; preds = " });
        self.commas(&edges, |printer, &(_, from)| put!(printer, from));
    }

    fn annotated_instruction(&mut self, inst: InstId, shown: &mut Option<(&'a std::path::Path, u32)>) {
        if self.options.source_comments {
            self.source_comment(inst, shown);
        }
        self.instructions(&[inst]);
        self.debug_attachments(inst);
    }

    /// Shows the source line of `inst`, unless it is the one shown last.
    fn source_comment(&mut self, inst: InstId, shown: &mut Option<(&'a std::path::Path, u32)>) {
        let place = self.options.sources.and_then(|sources| sources.locate(self.body.origin(inst).span));
        let Some(place) = place else { return };
        // The slots of all locals are gathered at the top, away from the lines that declare them.
        let is_slot = self.body[inst].op.is_fixed_slot();
        if !is_slot && shown.replace((place.path, place.line)) != Some((place.path, place.line)) {
            put!(self, "\n  ; ", place.line, ": ");
            self.comment_text(place.text.line(place.physical_line).trim_ascii());
        }
    }

    /// Users' text in a comment, where a line break or a null would end the comment or the file.
    pub fn comment_text(&mut self, text: &[u8]) {
        text.iter().for_each(|&byte| self.out.push(&[if byte.is_ascii_control() { b' ' } else { byte }]));
    }
}
