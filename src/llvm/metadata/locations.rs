//! What debug information adds inside a function: a location on each instruction, and a declaration of each local.

use super::{FunctionNodes, Numbering};
use crate::ir::analysis::Groups;
use crate::ir::debug::DebugScopeId;
use crate::ir::{Body, GlobalId, InstId, Op};
use crate::llvm::printer::Printer;
use crate::source::{Locator, Span};
use std::path::Path;

pub struct Locations<'a> {
    numbering: &'a Numbering<'a>,
    nodes: FunctionNodes<'a>,
    locator: Locator<'a>,
    /// By instruction.
    scopes: Vec<DebugScopeId>,
    /// By scope.
    scope_files: Vec<Option<&'a Path>>,
    /// By instruction: the locals to declare after it.
    declared_after: Groups<usize>,
}

impl<'a> Numbering<'a> {
    pub fn locations(&'a self, function: GlobalId, body: &'a Body) -> Option<Box<Locations<'a>>> {
        let nodes @ FunctionNodes { subprogram, .. } = self.function(function, body)?;
        let (first_inst, mut declared_after) = (body.insts_of(body.entry())[0], Groups::default());
        for (index, local) in subprogram.locals.iter().enumerate() {
            declared_after.add(local.address.as_inst().unwrap_or(first_inst).index(), index);
        }
        declared_after.finish(body.insts.len());
        let mut locator = Locator::new(self.sources);
        let scope_files = subprogram.scopes.iter().map(|scope| Some(locator.locate(scope.span)?.path)).collect();
        let scopes = subprogram.scope_of_each(body.insts.len());
        Some(Box::new(Locations { numbering: self, nodes, locator, scopes, scope_files, declared_after }))
    }
}

impl Printer<'_> {
    pub fn debug_attachments(&mut self, inst: InstId) {
        let Some(mut locations) = self.locations.take() else { return };
        let (op, span, scope) = (self.body[inst].op, self.body.origin(inst).span, locations.scopes[inst.index()]);
        // LLVM ends the prologue at the first instruction with a line, and insists on a location for a call.
        let span = if inst < locations.nodes.subprogram.prologue_end { Span::NONE } else { span };
        if matches!(op, Op::Call { .. }) || span != Span::NONE && !op.is_fixed_slot() {
            self.location(&mut locations, span, scope);
        }
        if !op.is_terminator() {
            for position in locations.declared_after.positions(inst.index()..inst.index() + 1) {
                let index = locations.declared_after.items()[position];
                self.declare_local(&mut locations, index);
            }
        }
        self.locations = Some(locations);
    }

    fn declare_local(&mut self, locations: &mut Locations, index: usize) {
        let local = &locations.nodes.subprogram.locals[index];
        put!(self, "\n  call void @llvm.dbg.declare(metadata ptr ", local.address, ", metadata ");
        put!(self, locations.nodes.local(index), ", metadata !DIExpression(");
        put!(self, local.indirect.then_some("DW_OP_deref"), "))");
        self.location(locations, local.span, local.scope);
    }

    fn location(&mut self, locations: &mut Locations, span: Span, scope: DebugScopeId) {
        let (numbering, node) = (locations.numbering, locations.nodes.scope(scope));
        let Some(place) = locations.locator.locate(span) else {
            return put!(self, ", !dbg !DILocation(line: 0, scope: ", node, ")");
        };
        // LLVM has sixteen bits for a column.
        let column = u16::try_from(place.column).unwrap_or(0);
        put!(self, ", !dbg !DILocation(line: ", place.line, ", column: ", column, ", scope: ");
        // A location takes its file from its scope, so `#include` or `#line` inside a function needs another.
        if locations.scope_files[scope.index()].is_some_and(|file| place.is_in(file)) {
            put!(self, node, ")");
        } else {
            put!(self, "!DILexicalBlockFile(scope: ", node, ", file: ");
            self.file_node(numbering.info, place.path);
            put!(self, ", discriminator: 0))");
        }
    }
}
