//! Which code and which locals belong to each scope of a function.

use super::Function;
use super::ranges::Run;
use crate::ir::analysis::{Groups, refill};
use crate::ir::debug::{DebugScopeId, Subprogram};

pub const OUTERMOST: DebugScopeId = DebugScopeId(0);

/// The tables are by scope. One value serves every function, so its buffers are reused.
#[derive(Default)]
pub struct Scopes {
    /// For all but the outermost. A scope's code includes that of the scopes inside it.
    pub runs: Groups<Run>,
    /// Places in the subprogram's locals. Those of a scope that has no code are left out.
    pub locals: Groups<usize>,
    /// The mark at which each scope was last entered.
    starts: Vec<usize>,
}

impl Scopes {
    pub fn survey(&mut self, function: &Function, subprogram: &Subprogram) {
        self.find_runs(function, subprogram);
        for (index, local) in subprogram.locals.iter().enumerate() {
            if local.scope == OUTERMOST || !self.runs[local.scope.index()].is_empty() {
                self.locals.add(local.scope.index(), index);
            }
        }
        self.locals.finish(subprogram.scopes.len());
    }

    fn find_runs(&mut self, function: &Function, subprogram: &Subprogram) {
        refill(&mut self.starts, subprogram.scopes.len(), 0);
        let (parent, mut current) = (|scope: DebugScopeId| subprogram.scopes[scope.index()].parent, OUTERMOST);
        for (mark, scope) in function.marks.iter().map(|&(_, scope)| scope).chain([OUTERMOST]).enumerate() {
            // A scope comes after its parent, so the later of two is not around the other.
            let (mut left, mut entered) = (std::mem::replace(&mut current, scope), scope);
            while left != entered {
                if left > entered {
                    let run = function.run(self.starts[left.index()]..mark);
                    run.into_iter().for_each(|run| self.runs.add(left.index(), run));
                    left = parent(left);
                } else {
                    self.starts[entered.index()] = mark;
                    entered = parent(entered);
                }
            }
        }
        self.runs.finish(subprogram.scopes.len());
    }
}
