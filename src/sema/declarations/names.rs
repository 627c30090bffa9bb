//! Binding a declared name in its scope, where it may clash with another (C11 6.7p3) or hide one (6.2.1p4).

use crate::ast::{self};
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::scope::{Binding, Entity, Namespace};
use crate::sema::{Flags, Linkage};
use crate::source::{Span, Symbol};

impl Checker<'_, '_> {
    /// Binds a name that has no linkage, and so is declared only once in its scope (6.7p3).
    #[inline(always)]
    pub(super) fn bind_once(&mut self, name: ast::Name, entity: Entity) {
        match self.scopes.lookup_here(name.symbol, Namespace::Ordinary) {
            None => self.scopes.bind(name.symbol, name.span, entity),
            Some(earlier) => self.refuse_second_binding(name, entity, earlier),
        }
    }

    #[cold]
    fn refuse_second_binding(&mut self, name: ast::Name, entity: Entity, earlier: Binding) {
        let is_object = |entity| match entity {
            Entity::Global(id, _) => !self.unit[id].is(Flags::FUNCTION) || self.unit[id].linkage == Linkage::None,
            _ => matches!(entity, Entity::Local(_)),
        };
        let is_same_kind = is_object(entity) && is_object(earlier.entity)
            || std::mem::discriminant(&entity) == std::mem::discriminant(&earlier.entity);
        _ = self.redefinition::<()>(name, earlier, is_same_kind);
    }

    /// Warns if a variable that is about to be declared will hide another.
    #[inline(always)]
    pub(super) fn check_shadowing(&mut self, name: Symbol, span: Span) {
        if let Some(hidden) = self.scopes.lookup(name, Namespace::Ordinary) {
            self.warn_of_shadowing(span, hidden);
        }
    }

    #[cold]
    fn warn_of_shadowing(&mut self, span: Span, hidden: Binding) {
        let what = match hidden.entity {
            Entity::Global(id, _) if self.unit[id].is(Flags::FUNCTION) => return,
            Entity::Global(id, _) if self.unit[id].linkage != Linkage::None => "variable in the global scope",
            Entity::Global(..) | Entity::Local(_) => "local variable",
            _ => return,
        };
        self.report(span, Semantic::Shadow { what }).note(hidden.span, "previous declaration is here");
    }

    #[cold]
    pub(super) fn redefinition<T>(&mut self, name: ast::Name, earlier: Binding, is_same_kind: bool) -> Checked<T> {
        self.redefinition_of(name, earlier.span, is_same_kind)
    }

    #[cold]
    pub(super) fn redefinition_of<T>(&mut self, name: ast::Name, earlier: Span, is_same_kind: bool) -> Checked<T> {
        let how = if is_same_kind { "" } else { " as different kind of symbol" };
        self.conflict(name.span, Semantic::Redefinition { name: self.text(name.symbol), how }, earlier, "definition")
    }
}
