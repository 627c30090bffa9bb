//! Semantic analysis: a syntax tree comes in, one external declaration at a time, and a typed tree goes out.
//!
//! Names are resolved, constraints are checked, and every implicit conversion becomes a node, so later stages
//! decide nothing about C's typing rules. What must outlive the arena is kept in the [`Unit`].
//!
//! The checks are methods of `Checker`, split as C11 is: `expressions` (6.5), `constant` (6.6), `declarations` (6.7),
//! `initializer` (6.7.9) and `statements` (6.8).

mod attributes;
pub mod builtins;
mod checker;
pub mod constant;
mod declarations;
pub mod dump;
mod end_of_file;
mod expressions;
mod initializer;
mod members;
mod pragmas;
mod scope;
mod statements;
mod symbol_table;
pub mod tree;
mod unit;
mod warnings;

pub use attributes::has_attribute;
pub use builtins::has_builtin;
pub use unit::*;
pub use warnings::Warnings;

use crate::ast::{self, Arena};
use crate::diagnostics::Diagnostics;
use crate::source::Spellings;
use crate::target::Dialect;
use checker::{Checker, FileState};
use scope::Scopes;
use tree::Definition;

/// The analysis of one translation unit.
#[derive(Debug)]
pub struct Sema {
    pub unit: Unit,
    scopes: Scopes,
    file: FileState,
}

/// A constant expression, worked out and written as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub value: String,
    pub ty: String,
}

impl Sema {
    pub fn new(dialect: Dialect) -> Self {
        let (mut unit, mut scopes) = (Unit::new(dialect), Scopes::new());
        builtins::declare_types(&mut unit, &mut scopes);
        let mut file = FileState::default();
        if let Some(record) = unit.types.record(unit.va_list_tag) {
            unit.types[record].field_ids().for_each(|id| _ = file.members.add(&unit.types, unit.types[id].name, id));
        }
        Sema { unit, scopes, file }
    }

    /// Checks one external declaration and gives what it defines.
    pub fn check<'a>(
        &mut self,
        declaration: ast::ExternalDeclaration<'a>,
        arena: &'a Arena,
        spellings: &Spellings,
        diagnostics: &mut Diagnostics,
    ) -> &'a [Definition<'a>] {
        self.unit.locals.clear();
        self.unit.labels.clear();
        self.unit.floating = FloatingPragmas::default();
        Checker::new(self, arena, spellings, diagnostics).external_declaration(declaration)
    }

    /// Does what must wait for the end of the file. Gives the aliases that `#pragma weak name = target` defines.
    pub fn finish(&mut self, spellings: &Spellings, diagnostics: &mut Diagnostics) -> Vec<GlobalId> {
        Checker::new(self, &Arena::default(), spellings, diagnostics).end_of_file()
    }

    /// The value and type of a constant expression in the file's scope. `None` after an error.
    pub fn evaluate<'a>(
        &mut self,
        expr: &'a ast::Expr<'a>,
        arena: &'a Arena,
        spellings: &Spellings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Evaluation> {
        let (value, ty) = Checker::new(self, arena, spellings, diagnostics).constant(expr).ok()?;
        let value = constant::describe(&self.unit, &value, ty, spellings);
        Some(Evaluation { value, ty: self.unit.types.display(ty, spellings) })
    }
}
