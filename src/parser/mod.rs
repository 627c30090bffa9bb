//! Tokens to syntax trees (C11 6.5 to 6.9), one external declaration at a time.
//!
//! A recursive-descent parser that checks syntax only. All it knows of meaning is which identifiers are typedef
//! names. It never gives up on a file: each mistake is reported once and leaves an `Error` node in the tree.
//!
//! The common productions build their nodes in the arena and return references. A node that is returned by value is
//! written in pieces and then copied whole, and the processor stalls on that.

mod attributes;
mod cursor;
mod declarations;
mod expressions;
mod input;
mod kind_set;
mod names;
mod nesting;
mod recovery;
mod statements;

use crate::ast::{Arena, Expr, ExternalDeclaration};
use crate::diagnostics::Diagnostics;
use crate::lexer::Kind;
use crate::preprocessor::Preprocessor;
use crate::source::{Span, Spellings};
use crate::target::Dialect;
use cursor::Cursor;
use input::{Input, TokenSource};
use names::Names;
use nesting::Nesting;

/// What lasts from one external declaration to the next.
pub struct Parser<'p, 'o> {
    preprocessor: &'p mut Preprocessor<'o>,
    input: Input,
    cursor: Cursor,
    names: Names,
    dialect: Dialect,
}

impl<'p, 'o> Parser<'p, 'o> {
    pub fn new(preprocessor: &'p mut Preprocessor<'o>, dialect: Dialect) -> Self {
        Parser { preprocessor, input: Input::default(), cursor: Cursor::default(), names: Names::new(), dialect }
    }

    /// The next external declaration, or `None` at the end of the file. What the preprocessor has reported so far
    /// is added to `diagnostics` too.
    pub fn external_declaration<'a>(
        &mut self,
        arena: &'a Arena,
        diagnostics: &mut Diagnostics,
    ) -> Option<ExternalDeclaration<'a>> {
        self.run(arena, diagnostics, |p| p.next_external_declaration())
    }

    /// The whole input as one expression.
    pub fn lone_expression<'a>(&mut self, arena: &'a Arena, diagnostics: &mut Diagnostics) -> &'a Expr<'a> {
        self.run(arena, diagnostics, |p| {
            let start = p.token().span;
            let parsed = p.expression().and_then(|expr| p.expect(Kind::Eof).map(|_| expr));
            parsed.unwrap_or_else(|Reported| p.error_expr(start))
        })
    }

    /// The spelling of every symbol read so far.
    pub fn spellings(&self) -> &Spellings {
        self.preprocessor.spellings()
    }

    pub fn preprocessor(&self) -> &Preprocessor<'o> {
        self.preprocessor
    }

    fn run<'a, T>(
        &mut self,
        arena: &'a Arena,
        diagnostics: &mut Diagnostics,
        production: impl FnOnce(&mut Grammar<'_, 'a>) -> T,
    ) -> T {
        let mut grammar = Grammar {
            cursor: std::mem::take(&mut self.cursor),
            nesting: Nesting::default(),
            arena,
            names: &mut self.names,
            source: self.preprocessor,
            input: &mut self.input,
            diagnostics,
            dialect: &self.dialect,
            last_else: None,
        };
        grammar.start();
        let result = production(&mut grammar);
        self.cursor = grammar.cursor;
        result
    }
}

/// The parser at work on one external declaration, whose nodes live for `'a`. Each production is a method.
struct Grammar<'p, 'a> {
    /// Held by value, since it is touched for every token.
    cursor: Cursor,
    nesting: Nesting,
    arena: &'a Arena,
    names: &'p mut Names,
    source: &'p mut dyn TokenSource,
    input: &'p mut Input,
    diagnostics: &'p mut Diagnostics,
    dialect: &'p Dialect,
    /// From the last `else` to the end of its statement.
    last_else: Option<Span>,
}

/// A syntax error has been reported, and the caller is to find a place where parsing can go on.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Parsed<T> = Result<T, Reported>;

impl<'a> Grammar<'_, 'a> {
    #[inline(always)]
    fn alloc<T>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    #[inline(always)]
    fn list<T: Copy>(&self, items: &[T]) -> &'a [T] {
        match items {
            [] => &[],
            &[only] => self.alloc([only]),
            &[first, second] => self.alloc([first, second]),
            _ => self.arena.alloc_slice_copy(items),
        }
    }

    /// The items of `first`, then those of `second`.
    #[inline]
    fn joined<T: Copy>(&self, first: &'a [T], second: &'a [T]) -> &'a [T] {
        match (first, second) {
            (all, []) | ([], all) => all,
            _ => self.arena.alloc_slice_fill_with(first.len() + second.len(), |index| {
                first.get(index).copied().unwrap_or_else(|| second[index - first.len()])
            }),
        }
    }
}
