//! Tags (C11 6.7.2.3): which structure, union or enumeration a specifier means.

use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::scope::{Entity, Namespace, ScopeKind};
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{RecordKind, Type, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TagKind {
    Record(RecordKind),
    Enum,
}

/// The type that a specifier with braces is about to define.
pub(super) struct Defining {
    pub ty: Type,
    /// An earlier definition of the tag in this scope, which C23 lets the new one repeat.
    pub repeats: Option<Type>,
}

impl Checker<'_, '_> {
    /// A specifier without braces. If it `stands_alone`, as in `struct s;`, it hides any outer tag (6.7.2.3p7).
    #[inline]
    pub(super) fn refer_to_tag(&mut self, kind: TagKind, tag: ast::Name, stands_alone: bool) -> Checked<Type> {
        Ok(match self.find_tag(kind, tag, stands_alone)? {
            Some(ty) => {
                self.check_deprecated(tag, |this| this.place_of_tag(ty));
                ty
            }
            None => self.declare_tag(kind, Some(tag), tag.span),
        })
    }

    /// A definition that is refused goes on as a type with no name, so its inside is still checked.
    pub(super) fn begin_definition(&mut self, kind: TagKind, tag: Option<ast::Name>, span: Span) -> Defining {
        let fresh = |this: &mut Self, tag, repeats| Defining { ty: this.declare_tag(kind, tag, span), repeats };
        let Some(name) = tag else { return fresh(self, None, None) };
        let earlier = match self.find_tag(kind, name, true) {
            Ok(Some(earlier)) => earlier,
            found => return fresh(self, tag.filter(|_| found.is_ok()), None),
        };
        let is_open = self.open_definitions.contains(&earlier);
        let is_defined = match self.types().kind(earlier) {
            TypeKind::Enum(id) => !self.types()[id].enumerators.is_empty(),
            _ => !self.types().is_incomplete(earlier),
        };
        if !is_open && !is_defined {
            match self.types().kind(earlier) {
                TypeKind::Record(id) => self.unit.types[id].span = name.span,
                TypeKind::Enum(id) => self.unit.types[id].span = name.span,
                _ => {}
            }
            return Defining { ty: earlier, repeats: None };
        } else if !is_open && self.is_at_least(Standard::C23) {
            return Defining { ty: self.new_tagged_type(kind, name.symbol, name.span), repeats: Some(earlier) };
        }
        _ = self.redefinition_of::<()>(name, self.place_of_tag(earlier), true);
        fresh(self, None, None)
    }

    /// C23 6.7.3.4p1: a second definition must say what the first did.
    pub(super) fn check_repeated_tag(&mut self, ty: Type, earlier: Type, is_same: bool) -> Checked<Type> {
        if is_same {
            return Ok(earlier);
        }
        self.conflict(
            self.place_of_tag(ty),
            Semantic::DifferentRedefinition { ty: self.show(ty) },
            self.place_of_tag(earlier),
            "definition",
        )
    }

    #[inline]
    fn find_tag(&mut self, kind: TagKind, tag: ast::Name, only_here: bool) -> Checked<Option<Type>> {
        let binding = if only_here {
            self.scopes.lookup_here(tag.symbol, Namespace::Tag)
        } else {
            self.scopes.lookup(tag.symbol, Namespace::Tag)
        };
        let Some(Entity::Tag(ty)) = binding.map(|binding| binding.entity) else { return Ok(None) };
        if self.types().record(ty).map_or(TagKind::Enum, |id| TagKind::Record(self.types()[id].kind)) == kind {
            return Ok(Some(ty));
        }
        self.conflict(tag.span, Semantic::WrongKindOfTag { name: self.text(tag.symbol) }, self.place_of_tag(ty), "use")
    }

    fn declare_tag(&mut self, kind: TagKind, tag: Option<ast::Name>, span: Span) -> Type {
        let Some(tag) = tag else { return self.new_tagged_type(kind, Symbol::EMPTY, span) };
        let ty = self.new_tagged_type(kind, tag.symbol, tag.span);
        self.scopes.bind(tag.symbol, tag.span, Entity::Tag(ty));
        if self.scopes.kind() == ScopeKind::Prototype {
            self.warn(tag.span, Semantic::TagInPrototype { ty: self.show(ty) });
        }
        ty
    }

    fn new_tagged_type(&mut self, kind: TagKind, tag: Symbol, span: Span) -> Type {
        let types = &mut self.unit.types;
        match kind {
            TagKind::Record(kind) => {
                let id = types.add_record(kind, tag, span);
                types[id].ty
            }
            TagKind::Enum => {
                let id = types.add_enum(tag, span);
                types[id].ty
            }
        }
    }

    pub(super) fn place_of_tag(&self, ty: Type) -> Span {
        match self.types().kind(ty) {
            TypeKind::Record(id) => self.types()[id].span,
            TypeKind::Enum(id) => self.types()[id].span,
            _ => Span::NONE,
        }
    }
}
