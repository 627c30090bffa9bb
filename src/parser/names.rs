//! Which identifiers are typedef names (C11 6.7.8), the one fact about meaning that the grammar depends on.
//!
//! `T * x;` declares `x` if `T` is a typedef name and multiplies if it is not. Every ordinary declaration updates the
//! table as its declarator ends, and an undo log restores it when a scope closes.

use super::Grammar;
use crate::lexer::{Kind, Token, names};
use crate::source::Symbol;

#[derive(Clone, Copy, Default)]
struct Facts {
    is_typedef: bool,
    /// Declared as something else somewhere, in scope or not. Only error recovery asks.
    was_declared: bool,
    /// The keyword that last came before it as a tag. Only error messages ask.
    tag_keyword: Option<Kind>,
}

pub(super) struct Names {
    facts: Vec<Facts>,
    /// The symbols whose `is_typedef` has been flipped, oldest first.
    flipped: Vec<Symbol>,
}

impl Names {
    pub fn new() -> Self {
        let mut facts = vec![Facts::default(); names::ALL.len()];
        for builtin in [names::BUILTIN_VA_LIST, names::INT128_T, names::UINT128_T] {
            facts[builtin.index()].is_typedef = true;
        }
        Names { facts, flipped: Vec::new() }
    }

    /// Makes room for `count` symbols.
    pub fn grow(&mut self, count: usize) {
        self.facts.resize(count.max(self.facts.len()), Facts::default());
    }

    #[inline]
    pub fn declare(&mut self, name: Symbol, is_typedef: bool) {
        let facts = &mut self.facts[name.index()];
        facts.was_declared |= !is_typedef;
        if std::mem::replace(&mut facts.is_typedef, is_typedef) != is_typedef {
            self.flipped.push(name);
        }
    }

    pub fn declare_tag(&mut self, name: Symbol, keyword: Kind) {
        self.facts[name.index()].tag_keyword = Some(keyword);
    }

    #[inline]
    pub fn is_typedef(&self, name: Symbol) -> bool {
        self.facts[name.index()].is_typedef
    }

    /// Whether `token` is an identifier that has never been declared.
    #[inline]
    pub fn is_unknown(&self, token: Token) -> bool {
        token.kind == Kind::Identifier && {
            let facts = self.facts[token.symbol.index()];
            !facts.is_typedef && !facts.was_declared
        }
    }

    pub fn tag_keyword(&self, name: Symbol) -> Option<Kind> {
        self.facts[name.index()].tag_keyword
    }

    /// The typedef names in scope.
    pub fn typedefs(&self) -> impl Iterator<Item = Symbol> {
        let declared = self.flipped.iter().copied();
        declared.filter(|&name| self.is_typedef(name))
    }

    #[cold]
    fn undo(&mut self, length: usize) {
        for name in self.flipped.drain(length..) {
            self.facts[name.index()].is_typedef ^= true;
        }
    }
}

impl Grammar<'_, '_> {
    /// Runs `production` in a scope of its own (C11 6.2.1).
    #[inline(always)]
    pub(super) fn in_scope<T>(&mut self, production: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.names.flipped.len();
        let result = production(self);
        if self.names.flipped.len() > length {
            self.names.undo(length);
        }
        result
    }
}
