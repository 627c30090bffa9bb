//! What debug information adds inside a function: a location on each instruction, and a declaration of each local.

use super::{FunctionNodes, Numbering};
use crate::ir::debug::DebugScopeId;
use crate::ir::{Body, GlobalId, InstId, Op};
use crate::llvm::printer::Printer;
use crate::source::Span;
use rustc_hash::FxHashMap;

pub struct Locations<'a> {
    numbering: &'a Numbering<'a>,
    nodes: FunctionNodes<'a>,
    scopes: Vec<DebugScopeId>,
    /// The locals to declare after each instruction.
    declared_after: FxHashMap<InstId, Vec<usize>>,
}

impl<'a> Numbering<'a> {
    pub fn locations(&'a self, function: GlobalId, body: &'a Body) -> Option<Locations<'a>> {
        let nodes @ FunctionNodes { subprogram, .. } = self.function(function, body)?;
        let first_inst = body.insts_of(body.entry())[0];
        let mut declared_after: FxHashMap<InstId, Vec<usize>> = FxHashMap::default();
        for (index, local) in subprogram.locals.iter().enumerate() {
            declared_after.entry(local.address.as_inst().unwrap_or(first_inst)).or_default().push(index);
        }
        Some(Locations { numbering: self, nodes, scopes: subprogram.scope_of_each(body.insts.len()), declared_after })
    }
}

impl Printer<'_> {
    pub fn debug_attachments(&mut self, inst: InstId) {
        let Some(locations) = self.locations.take() else { return };
        let (op, span) = (self.body[inst].op, self.body.origin(inst).span);
        // LLVM ends the prologue at the first instruction with a line, and insists on a location for a call.
        let span = if inst < locations.nodes.subprogram.prologue_end { Span::NONE } else { span };
        if matches!(op, Op::Call { .. }) || span != Span::NONE && !op.is_fixed_slot() {
            self.location(&locations, span, locations.scopes[inst.index()]);
        }
        for &index in locations.declared_after.get(&inst).into_iter().flatten().filter(|_| !op.is_terminator()) {
            let local = &locations.nodes.subprogram.locals[index];
            put!(self, "\n  call void @llvm.dbg.declare(metadata ptr ", local.address, ", metadata ");
            put!(self, locations.nodes.local(index), ", metadata !DIExpression(");
            put!(self, local.indirect.then_some("DW_OP_deref"), "))");
            self.location(&locations, local.span, local.scope);
        }
        self.locations = Some(locations);
    }

    fn location(&mut self, locations: &Locations, span: Span, scope: DebugScopeId) {
        let (numbering, node) = (locations.numbering, locations.nodes.scope(scope));
        let Some(place) = numbering.sources.locate(span) else {
            return put!(self, ", !dbg !DILocation(line: 0, scope: ", node, ")");
        };
        // LLVM has sixteen bits for a column.
        let column = u16::try_from(place.column).unwrap_or(0);
        put!(self, ", !dbg !DILocation(line: ", place.line, ", column: ", column, ", scope: ");
        // A location takes its file from its scope, so `#include` or `#line` inside a function needs another.
        let scope_file = numbering.sources.presumed(locations.nodes.subprogram.scopes[scope.index()].span);
        if scope_file.is_some_and(|file| file.path.as_os_str() == place.path.as_os_str()) {
            put!(self, node, ")");
        } else {
            put!(self, "!DILexicalBlockFile(scope: ", node, ", file: ");
            self.file_node(numbering.info, place.path);
            put!(self, ", discriminator: 0))");
        }
    }
}
