//! Debug information as LLVM metadata.
//!
//! Every node that is referred to by number gets its number up front, so functions can be printed in any order.
//! An instruction's location is written in place, as `!dbg !DILocation(line: 3, ...)`, where it is read.

mod locations;
mod nodes;

pub use locations::Locations;

use super::printer::{Print, Printer};
use crate::ir::debug::{DebugInfo, DebugScopeId, DebugTypeId, Subprogram};
use crate::ir::{Body, GlobalId, Module};
use crate::source::SourceMap;

/// A numbered node, such as `!7`.
#[derive(Clone, Copy)]
pub struct Node(usize);

impl Print for Node {
    fn print(self, printer: &mut Printer) {
        put!(printer, "!", self.0);
    }
}

/// The module flags take the numbers below this one.
const COMPILE_UNIT: Node = Node(5);

/// The nodes in order: the unit, types, static variables, each function with its scopes and locals, then files.
pub struct Numbering<'a> {
    info: &'a DebugInfo,
    sources: &'a SourceMap,
    /// By global: its variable's or function's node.
    globals: Vec<Option<Node>>,
    first_file: usize,
}

impl<'a> Numbering<'a> {
    pub fn of(module: &'a Module, sources: &'a SourceMap) -> Option<Self> {
        let info = module.debug.as_ref()?;
        let mut globals = vec![None; module.globals.len()];
        let mut next = COMPILE_UNIT.0 + 1 + info.types.len();
        for variable in info.emitted_variables(module) {
            globals[variable.global.index()] = Some(Node(next));
            next += 1;
        }
        for (id, body) in module.definitions() {
            if let Some(subprogram) = &body.debug {
                globals[id.index()] = Some(Node(next));
                next += subprogram.scopes.len() + subprogram.locals.len();
            }
        }
        Some(Numbering { info, sources, globals, first_file: next })
    }

    pub fn of_global(&self, global: GlobalId) -> Option<Node> {
        self.globals[global.index()]
    }

    fn function<'b>(&self, function: GlobalId, body: &'b Body) -> Option<FunctionNodes<'b>> {
        Some(FunctionNodes { first: self.of_global(function)?, subprogram: body.debug.as_deref()? })
    }
}

impl Print for DebugTypeId {
    fn print(self, printer: &mut Printer) {
        put!(printer, Node(COMPILE_UNIT.0 + 1 + self.index()));
    }
}

/// The nodes of one function, from its own.
#[derive(Clone, Copy)]
struct FunctionNodes<'a> {
    first: Node,
    subprogram: &'a Subprogram,
}

impl FunctionNodes<'_> {
    fn scope(self, scope: DebugScopeId) -> Node {
        Node(self.first.0 + scope.index())
    }

    fn local(self, index: usize) -> Node {
        Node(self.first.0 + self.subprogram.scopes.len() + index)
    }
}
