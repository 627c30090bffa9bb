//! The body of a function definition: labels with their predecessors, and instructions.

use super::printer::{Printer, push_padded};
use crate::ir::{BlockId, Body, GlobalId, InstId, Op};
use std::cmp::Reverse;

/// The column at which LLVM starts the comment after a label.
const COMMENT_COLUMN: usize = 50;

/// The edges of a body, grouped by target, in the order of LLVM's `; preds =` comments: the latest made first.
#[derive(Default)]
pub struct Predecessors {
    /// When each edge was made, and where it comes from.
    edges: Vec<(Reverse<u32>, BlockId)>,
    /// Where each block's edges start; one more entry ends the last block's.
    starts: Vec<u32>,
}

impl Predecessors {
    pub fn compute(&mut self, body: &Body) {
        self.starts.clear();
        self.starts.resize(body.blocks.len() + 1, 0);
        for &block in &body.layout {
            body.successors(block).for_each(|target| self.starts[target.index()] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.edges.clear();
        self.edges.resize(total as usize, (Reverse(0), BlockId(0)));
        for &block in &body.layout {
            let terminator = body.terminator(block);
            let is_switch = matches!(body[terminator].op, Op::Switch { .. });
            body.successors(block).for_each(|target| {
                // A case joins its switch when its label is reached.
                let made = if is_switch { body[target].placed_at } else { terminator.0 };
                self.starts[target.index()] -= 1;
                self.edges[self.starts[target.index()] as usize] = (Reverse(made), block);
            });
        }
        for bounds in self.starts.windows(2) {
            self.edges[bounds[0] as usize..bounds[1] as usize].sort_unstable();
        }
    }

    fn of(&self, block: BlockId) -> &[(Reverse<u32>, BlockId)] {
        &self.edges[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }
}

impl<'a> Printer<'a> {
    pub fn enter_function(&mut self, function: GlobalId, body: &'a Body, predecessors: &mut Predecessors) {
        (self.function, self.body) = (Some(function), body);
        self.names.assign(body, self.module, self.options.discard_names);
        predecessors.compute(body);
    }

    /// From the opening brace to the closing one.
    pub fn blocks(&mut self, predecessors: &Predecessors) {
        let body = self.body;
        let mut shown_line = None;
        put!(self, " {");
        for &block in &body.layout {
            // LLVM leaves out the label of an entry block that has only a number.
            if block != body.entry() || !self.names.label(block)[0].is_ascii_digit() {
                put!(self, "\n");
                self.label(block, predecessors);
            }
            put!(self, "\n");
            for &inst in body.insts_of(block) {
                if self.options.source_comments {
                    self.source_comment(inst, &mut shown_line);
                }
                put!(self, "  ");
                self.instruction(inst);
                if self.locations.is_some() {
                    self.debug_attachments(inst);
                }
                put!(self, "\n");
            }
        }
        put!(self, "}\n");
    }

    pub fn label(&mut self, block: BlockId, predecessors: &Predecessors) {
        let start = self.out.len();
        put!(self, self.names.blocks[block.index()].without_sigil(), ":");
        if block == self.body.entry() {
            return;
        }
        let comment = (start + COMMENT_COLUMN).max(self.out.len() + 1);
        let spaces = comment - self.out.len();
        push_padded(&mut self.out, &[b' '; COMMENT_COLUMN], spaces);
        match predecessors.of(block) {
            [] => put!(self, "; No predecessors!"),
            edges => {
                put!(self, "; preds = ");
                self.commas(edges, |printer, &(_, from)| put!(printer, from));
            }
        }
    }

    /// Shows the source line of `inst`, unless it is the one shown last.
    fn source_comment(&mut self, inst: InstId, shown: &mut Option<(&'a std::path::Path, u32)>) {
        let place = self.options.sources.and_then(|sources| sources.locate(self.body.origin(inst).span));
        let Some(place) = place else { return };
        // The slots of all locals are gathered at the top, away from the lines that declare them.
        let is_slot = matches!(self.body[inst].op, Op::Alloca { count: None, .. });
        if !is_slot && shown.replace((place.path, place.line)) != Some((place.path, place.line)) {
            put!(self, "  ; ", place.line, ": ");
            self.comment_text(place.text.line(place.physical_line).trim_ascii());
            put!(self, "\n");
        }
    }

    /// Users' text in a comment, where a line break or a null would end the comment or the file.
    pub fn comment_text(&mut self, text: &[u8]) {
        self.out.extend(text.iter().map(|&byte| if byte.is_ascii_control() { b' ' } else { byte }));
    }
}
