//! Finds the structures that can be built directly in the function's result, which C++ calls NRVO.
//!
//! ```c
//! struct point origin(void) { struct point p = {0, 0}; return p; }   // p is the result; nothing is copied
//! ```
//!
//! A variable qualifies if it is returned, and nothing else is while it is in scope.

use crate::lower::prelude::*;

/// The qualifying variables of a function that returns `result`, sorted.
pub fn find(unit: &Unit, body: &Stmt, result: Type) -> Vec<LocalId> {
    let mut search = Search { unit, result, in_scope: Vec::new(), found: Vec::new() };
    search.statement(body);
    search.found.sort_unstable();
    search.found
}

/// The variable that a `return` names.
pub fn returned(value: &Expr) -> Option<LocalId> {
    if let ExprKind::Local(id) = value.without_implicit_casts().kind { Some(id) } else { None }
}

struct Search<'u> {
    unit: &'u Unit,
    result: Type,
    /// Those that still qualify, in order of declaration, and whether each has been returned.
    in_scope: Vec<(LocalId, bool)>,
    found: Vec<LocalId>,
}

impl Search<'_> {
    fn statement(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Declaration(steps) => steps.iter().for_each(|step| self.declared(step)),
            StmtKind::Compound(statements) => self.scope(statements.iter().copied()),
            StmtKind::If { then, otherwise, .. } => self.scope(std::iter::once(then).chain(otherwise)),
            StmtKind::For(&For { init, body, .. }) => self.scope(init.into_iter().chain([body])),
            StmtKind::While { body, .. }
            | StmtKind::Do { body, .. }
            | StmtKind::Labeled { body, .. }
            | StmtKind::Switch(&Switch { body, .. }) => self.statement(body),
            StmtKind::Return(value) => {
                let variable = value.and_then(returned);
                self.in_scope.retain(|candidate| Some(candidate.0) == variable);
                self.in_scope.iter_mut().for_each(|candidate| candidate.1 = true);
            }
            _ => {}
        }
    }

    fn declared(&mut self, step: &Declared) {
        let (&Declared::Local { id, .. }, types) = (step, &self.unit.types) else { return };
        let local = &self.unit[id];
        let is_ordinary = !local.ty.is_volatile() && local.cleanup.is_none() && local.align.is_none();
        if is_ordinary
            && types.record(local.ty) == types.record(self.result)
            && types.align_of(local.ty) <= types.align_of(self.result)
        {
            self.in_scope.push((id, false));
        }
    }

    fn scope<'s, 'a: 's>(&mut self, statements: impl Iterator<Item = &'s Stmt<'a>>) {
        let outer = self.in_scope.last().map(|candidate| candidate.0);
        statements.for_each(|statement| self.statement(statement));
        while let Some((id, is_returned)) = self.in_scope.pop_if(|candidate| Some(candidate.0) > outer) {
            self.found.extend(is_returned.then_some(id));
        }
    }
}
