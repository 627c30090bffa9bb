//! Scopes (C11 6.2.1) and name spaces (6.2.3).
//!
//! Each scope links to its parent and lists its bindings in order. A lookup is one step, because each symbol knows
//! its innermost binding, which links to the one it shadows.

use super::checker::Checker;
use super::dump::ScopeNode;
use super::{GlobalId, LabelId, LocalId};
use crate::lexer::names;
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
    shadowed: u32,
}

#[derive(Debug)]
struct Scope {
    kind: ScopeKind,
    parent: Option<usize>,
    first_binding: u32,
    /// The scopes that have ended inside this one, if they are being recorded.
    children: Vec<ScopeNode>,
}

#[derive(Clone, Copy, Debug)]
struct Meanings {
    /// For each name space, an index into the bindings.
    innermost: [u32; 3],
    /// The object or function with linkage that has this name, whether or not it is visible (6.2.2).
    linked: u32,
}

const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Scopes {
    meanings: Vec<Meanings>,
    bindings: Vec<Binding>,
    open: Vec<Scope>,
    current: usize,
    pub is_recording: bool,
}

impl Scopes {
    pub fn new() -> Self {
        let file = Scope { kind: ScopeKind::File, parent: None, first_binding: 0, children: Vec::new() };
        let bindings = Vec::with_capacity(4096);
        let mut scopes = Scopes { meanings: Vec::new(), bindings, open: vec![file], current: 0, is_recording: false };
        scopes.make_room(names::ALL.len());
        scopes
    }

    pub fn make_room(&mut self, symbols: usize) {
        if self.meanings.len() < symbols {
            self.meanings.resize(symbols, Meanings { innermost: [NONE; 3], linked: NONE });
        }
    }

    pub fn kind(&self) -> ScopeKind {
        self.open[self.current].kind
    }

    pub fn is_file_scope(&self) -> bool {
        self.current == 0
    }

    pub fn enter(&mut self, kind: ScopeKind) {
        let first_binding = self.bindings.len() as u32;
        self.open.push(Scope { kind, parent: Some(self.current), first_binding, children: Vec::new() });
        self.current = self.open.len() - 1;
    }

    /// Ends the current scope. The names that it hid are visible again.
    pub fn leave(&mut self) {
        let Some(scope) = self.open.pop_if(|scope| scope.parent.is_some()) else { return };
        for binding in self.bindings.drain(scope.first_binding as usize..).rev() {
            self.meanings[binding.name.index()].innermost[binding.entity.namespace() as usize] = binding.shadowed;
        }
        self.current = scope.parent.unwrap_or(0);
    }

    pub fn bind(&mut self, name: Symbol, span: Span, entity: Entity) {
        let innermost = &mut self.meanings[name.index()].innermost[entity.namespace() as usize];
        let shadowed = std::mem::replace(innermost, self.bindings.len() as u32);
        self.bindings.push(Binding { name, span, entity, shadowed });
    }

    /// Like `bind`, but replaces a binding of the name in the current scope.
    pub fn rebind(&mut self, name: Symbol, span: Span, entity: Entity) {
        match self.index_here(name, entity.namespace()) {
            Some(index) => (self.bindings[index].entity, self.bindings[index].span) = (entity, span),
            None => self.bind(name, span, entity),
        }
    }

    #[inline]
    pub fn lookup(&self, name: Symbol, namespace: Namespace) -> Option<Binding> {
        self.bindings.get(self.meanings[name.index()].innermost[namespace as usize] as usize).copied()
    }

    /// The binding of `name` in the current scope itself.
    #[inline]
    pub fn lookup_here(&self, name: Symbol, namespace: Namespace) -> Option<Binding> {
        self.index_here(name, namespace).map(|index| self.bindings[index])
    }

    fn index_here(&self, name: Symbol, namespace: Namespace) -> Option<usize> {
        let index = self.meanings[name.index()].innermost[namespace as usize];
        (index != NONE && index >= self.open[self.current].first_binding).then_some(index as usize)
    }

    pub fn linked(&self, name: Symbol) -> Option<GlobalId> {
        Some(self.meanings[name.index()].linked).filter(|&id| id != NONE).map(GlobalId)
    }

    pub fn link(&mut self, name: Symbol, id: GlobalId) {
        self.meanings[name.index()].linked = id.0;
    }

    /// The bindings of the current scope, in order.
    pub fn bindings_here(&self) -> &[Binding] {
        &self.bindings[self.open[self.current].first_binding as usize..]
    }

    /// The bindings of every open scope, innermost first.
    pub fn visible(&self) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().rev()
    }

    pub fn children(&self) -> &[ScopeNode] {
        &self.open[self.current].children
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
        let children = std::mem::take(&mut self.scopes.open[self.scopes.current].children);
        let mut node = ScopeNode::of_current(self.scopes, self.unit, self.spellings, children);
        (node.span, node.name) = (span, self.text(owner));
        let Some(parent) = self.scopes.open[self.scopes.current].parent else { return };
        // Every `if` and loop is a scope (6.8.4p3), but one that declares nothing would only be noise.
        if node.entries.is_empty() && node.kind != ScopeKind::Function {
            self.scopes.open[parent].children.extend(node.children);
        } else {
            self.scopes.open[parent].children.push(node);
        }
    }
}
