//! Which identifiers are typedef names (C11 6.7.8), the one fact about meaning that the grammar depends on.
//!
//! `T * x;` declares `x` if `T` is a typedef name and multiplies if it is not. Every ordinary declaration updates the
//! table as its declarator ends, and an undo log restores it when a scope closes.

use super::Grammar;
use crate::lexer::{Kind, Token, names};
use crate::source::Symbol;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Facts: u8 {
        const TYPEDEF = 1;
        /// Declared as something else somewhere, in scope or not. Only error recovery asks.
        const DECLARED = 2;
        /// The keyword that last came before it as a tag. Only error messages ask.
        const STRUCT = 4;
        const UNION = 8;
        const ENUM = 16;
    }
}

const TAG_KEYWORDS: [(Kind, Facts); 3] =
    [(Kind::Struct, Facts::STRUCT), (Kind::Union, Facts::UNION), (Kind::Enum, Facts::ENUM)];

pub(super) struct Names {
    facts: Vec<Facts>,
    /// The symbols whose `TYPEDEF` has been flipped, oldest first.
    flipped: Vec<Symbol>,
}

impl Names {
    pub fn new() -> Self {
        let mut facts = vec![Facts::empty(); names::ALL.len()];
        for builtin in [names::BUILTIN_VA_LIST, names::INT128_T, names::UINT128_T] {
            facts[builtin.index()] = Facts::TYPEDEF;
        }
        Names { facts, flipped: Vec::new() }
    }

    /// Makes room for `count` symbols.
    pub fn grow(&mut self, count: usize) {
        self.facts.resize(count.max(self.facts.len()), Facts::empty());
    }

    #[inline]
    pub fn declare(&mut self, name: Symbol, is_typedef: bool) {
        let facts = &mut self.facts[name.index()];
        if !is_typedef {
            facts.insert(Facts::DECLARED);
        }
        if facts.contains(Facts::TYPEDEF) != is_typedef {
            facts.toggle(Facts::TYPEDEF);
            self.flipped.push(name);
        }
    }

    pub fn declare_tag(&mut self, name: Symbol, keyword: Kind) {
        TAG_KEYWORDS.into_iter().for_each(|(kind, fact)| self.facts[name.index()].set(fact, kind == keyword));
    }

    #[inline(always)]
    pub fn is_typedef(&self, name: Symbol) -> bool {
        self.facts[name.index()].contains(Facts::TYPEDEF)
    }

    /// Whether `token` is an identifier that has never been declared.
    #[inline(always)]
    pub fn is_unknown(&self, token: Token) -> bool {
        token.kind == Kind::Identifier && !self.facts[token.symbol.index()].intersects(Facts::TYPEDEF | Facts::DECLARED)
    }

    pub fn tag_keyword(&self, name: Symbol) -> Option<Kind> {
        TAG_KEYWORDS.into_iter().find(|&(_, fact)| self.facts[name.index()].contains(fact)).map(|(kind, _)| kind)
    }

    /// The typedef names in scope.
    pub fn typedefs(&self) -> impl Iterator<Item = Symbol> {
        let declared = self.flipped.iter().copied();
        declared.filter(|&name| self.is_typedef(name))
    }

    #[cold]
    fn undo(&mut self, length: usize) {
        for name in self.flipped.drain(length..) {
            self.facts[name.index()].toggle(Facts::TYPEDEF);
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
