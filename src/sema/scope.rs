//! Scopes (C11 6.2.1) and name spaces (6.2.3).
//!
//! Each scope has a parent and lists its bindings in order. A lookup is one step, because each symbol knows
//! its innermost binding, which links to the one it shadows.

use super::checker::Checker;
use super::dump::ScopeNode;
use super::symbol_table::SymbolTable;
use super::{GlobalId, LabelId, LocalId};
use crate::source::{Span, Symbol};
use crate::types::{EnumeratorId, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    File,
    /// The parameters and the outermost block of a function.
    Function,
    Block,
    Prototype,
}

/// Members have a name space in each record, and ordinary labels one in each function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Namespace {
    Ordinary,
    Tag,
    /// GNU `__label__`.
    LocalLabel,
}

/// What a name denotes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Entity {
    /// With the type that the declarations visible here give it (6.2.7p4).
    Global(GlobalId, Type),
    Local(LocalId),
    Typedef(Type),
    Enumerator(EnumeratorId),
    /// A structure, union or enumeration.
    Tag(Type),
    Label(LabelId),
    /// A name that was reported as undeclared, so that its other uses stay silent.
    Invalid,
}

impl Entity {
    fn namespace(self) -> Namespace {
        match self {
            Entity::Tag(_) => Namespace::Tag,
            Entity::Label(_) => Namespace::LocalLabel,
            _ => Namespace::Ordinary,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    pub name: Symbol,
    pub span: Span,
    pub entity: Entity,
}

/// The part of a binding that a lookup does not need, kept apart so that more of the rest stays in the cache.
#[derive(Clone, Copy, Debug)]
struct Origin {
    name: Symbol,
    span: Span,
    shadowed: Link,
}

/// One more than an index into the bindings, or zero for none.
type Link = u32;

#[derive(Clone, Copy, Debug)]
struct Scope {
    kind: ScopeKind,
    first_binding: u32,
    /// Where the scopes that have ended inside this one start among the recorded ones.
    first_child: u32,
}

#[derive(Debug)]
pub(super) struct Scopes {
    /// For each name space, the innermost binding of each name.
    innermost: [SymbolTable<Link>; 3],
    /// One more than the id of the object or function with linkage that has each name, visible or not (6.2.2).
    linked: SymbolTable<u32>,
    /// The two parts of each binding, oldest first.
    entities: Vec<Entity>,
    origins: Vec<Origin>,
    current: Scope,
    /// The scopes around the current one. Each is the parent of the next.
    parents: Vec<Scope>,
    pub is_recording: bool,
    recorded: Vec<ScopeNode>,
}

impl Scopes {
    pub fn new() -> Self {
        Scopes {
            innermost: Default::default(),
            linked: SymbolTable::default(),
            entities: Vec::with_capacity(2048),
            origins: Vec::with_capacity(2048),
            current: Scope { kind: ScopeKind::File, first_binding: 0, first_child: 0 },
            parents: Vec::new(),
            is_recording: false,
            recorded: Vec::new(),
        }
    }

    pub fn kind(&self) -> ScopeKind {
        self.current.kind
    }

    pub fn is_file_scope(&self) -> bool {
        self.kind() == ScopeKind::File
    }

    #[inline]
    pub fn enter(&mut self, kind: ScopeKind) {
        self.parents.push(self.current);
        self.current =
            Scope { kind, first_binding: self.entities.len() as u32, first_child: self.recorded.len() as u32 };
    }

    /// Ends the current scope. The names that it hid are visible again.
    #[inline]
    fn leave(&mut self) {
        if self.entities.len() > self.current.first_binding as usize {
            self.unbind();
        }
        self.current = self.parents.pop().expect("the scope of the file is never left");
    }

    /// Like `leave`, for a scope that no dump shows.
    pub fn leave_unrecorded(&mut self) {
        self.recorded.truncate(self.current.first_child as usize);
        self.leave();
    }

    fn unbind(&mut self) {
        let first = self.current.first_binding as usize;
        for (entity, origin) in self.entities[first..].iter().zip(&self.origins[first..]).rev() {
            self.innermost[entity.namespace() as usize].replace(origin.name, origin.shadowed);
        }
        self.entities.truncate(first);
        self.origins.truncate(first);
    }

    #[inline]
    pub fn bind(&mut self, name: Symbol, span: Span, entity: Entity) {
        let shadowed = self.innermost[entity.namespace() as usize].replace(name, self.entities.len() as Link + 1);
        self.entities.push(entity);
        self.origins.push(Origin { name, span, shadowed });
    }

    /// Like `bind`, but replaces a binding of the name in the current scope.
    #[inline]
    pub fn rebind(&mut self, name: Symbol, span: Span, entity: Entity) {
        match self.index_here(name, entity.namespace()) {
            Some(index) => (self.entities[index], self.origins[index].span) = (entity, span),
            None => self.bind(name, span, entity),
        }
    }

    fn binding(&self, index: usize) -> Binding {
        let Origin { name, span, .. } = self.origins[index];
        Binding { name, span, entity: self.entities[index] }
    }

    /// What `name` denotes here.
    #[inline]
    pub fn entity(&self, name: Symbol, namespace: Namespace) -> Option<Entity> {
        self.entities.get((self.innermost[namespace as usize].get(name) as usize).wrapping_sub(1)).copied()
    }

    /// Like `entity`, with the place of the declaration.
    #[inline]
    pub fn lookup(&self, name: Symbol, namespace: Namespace) -> Option<Binding> {
        self.innermost[namespace as usize].get(name).checked_sub(1).map(|index| self.binding(index as usize))
    }

    /// The binding of `name` in the current scope itself.
    #[inline]
    pub fn lookup_here(&self, name: Symbol, namespace: Namespace) -> Option<Binding> {
        self.index_here(name, namespace).map(|index| self.binding(index))
    }

    fn index_here(&self, name: Symbol, namespace: Namespace) -> Option<usize> {
        let link = self.innermost[namespace as usize].get(name);
        (link > self.current.first_binding).then(|| link as usize - 1)
    }

    pub fn linked(&self, name: Symbol) -> Option<GlobalId> {
        self.linked.get(name).checked_sub(1).map(GlobalId)
    }

    pub fn link(&mut self, name: Symbol, id: GlobalId) {
        self.linked.replace(name, id.0 + 1);
    }

    /// The bindings of the current scope, in order.
    pub fn bindings_here(&self) -> impl ExactSizeIterator<Item = Binding> {
        (self.current.first_binding as usize..self.entities.len()).map(|index| self.binding(index))
    }

    /// The bindings of every open scope, innermost first.
    pub fn visible(&self) -> impl Iterator<Item = Binding> {
        (0..self.entities.len()).rev().map(|index| self.binding(index))
    }

    pub fn children(&self) -> &[ScopeNode] {
        &self.recorded[self.current.first_child as usize..]
    }
}

impl Checker<'_, '_> {
    /// Ends the current scope, which covers `span` and may belong to the function `owner`.
    #[inline]
    pub fn leave_scope(&mut self, span: Span, owner: Symbol) {
        if self.scopes.is_recording {
            self.record_scope(span, owner);
        }
        self.scopes.leave();
    }

    #[cold]
    fn record_scope(&mut self, span: Span, owner: Symbol) {
        let children = self.scopes.recorded.split_off(self.scopes.current.first_child as usize);
        let mut node = ScopeNode::of_current(self.scopes, self.unit, self.spellings, children);
        (node.span, node.name) = (span, self.text(owner));
        // Every `if` and loop is a scope (6.8.4p3), but one that declares nothing would only be noise.
        if node.entries.is_empty() && node.kind != ScopeKind::Function {
            self.scopes.recorded.extend(node.children);
        } else {
            self.scopes.recorded.push(node);
        }
    }
}
