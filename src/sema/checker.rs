//! The state that every check shares, and the ways to report what is wrong.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::attributes::Known;
use super::initializer::Edit;
use super::members::Members;
use super::pragmas::Pragmas;
use super::scope::Scopes;
use super::statements::Body;
use super::symbol_table::SymbolTable;
use super::tree::{Declared, Definition, VlaSize};
use super::{Attributes, Flags, GlobalId, Sema, StringId, Unit};
use crate::ast::{self, Arena};
use crate::diagnostics::registry::{Kind, Semantic};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::source::{Span, Spellings, Symbol};
use crate::target::Standard;
use crate::types::{RecordId, Type, Types};

/// The mistake has been reported, so whatever depends on this result says nothing more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reported;

pub(super) type Checked<T> = Result<T, Reported>;

/// What is remembered from one external declaration to the next, beyond the unit's tables.
#[derive(Debug, Default)]
pub(super) struct FileState {
    pub pragmas: Pragmas,
    /// The deprecated types, members and enumerators, by where their names are declared, each with its message.
    pub deprecated: FxHashMap<Span, Option<StringId>>,
    /// Their names, so that few uses need a search.
    pub deprecated_names: SymbolTable<bool>,
    pub members: Members,
    /// The id that each name last had as a label. It is stale unless that label of this function has the name.
    pub labels: SymbolTable<u32>,
    /// For each spelling that has been read as a plain constant of type `int`, one more than its value.
    pub plain_integers: SymbolTable<u32>,
    /// What the names of GNU attributes mean, as far as they have been looked up.
    pub gnu_attributes: FxHashMap<Symbol, Option<Known>>,
    /// The attributes of records that are declared but not yet defined.
    pub early_requests: FxHashMap<Type, (Flags, Attributes)>,
    /// The members that have the `nonstring` attribute, by where their names are declared.
    pub nonstring_members: FxHashSet<Span>,
    /// The records that lost a member to a syntax error.
    pub damaged_records: FxHashSet<RecordId>,
    /// The first definition in each named section.
    pub sections: FxHashMap<Box<[u8]>, GlobalId>,
    /// How many times a misspelt name has been compared with every visible one.
    pub suggestions: u32,
}

/// Checks one external declaration. Its typed tree lives in the arena, for `'a`.
pub(super) struct Checker<'s, 'a> {
    pub unit: &'s mut Unit,
    pub scopes: &'s mut Scopes,
    pub file: &'s mut FileState,
    pub arena: &'a Arena,
    pub spellings: &'s Spellings,
    pub diagnostics: &'s mut Diagnostics,
    /// The function being defined, if any, and the statements that are open in it.
    pub body: Body,
    /// The run-time lengths of the types being built, until their declaration or expression takes them.
    pub sizes: Vec<VlaSize<'a>>,
    /// The types whose braces are open.
    pub open_definitions: Vec<Type>,
    /// Inside an operand such as that of `sizeof`.
    pub is_unevaluated: bool,
    /// The flags of the object whose initialiser is being read.
    pub initializing: Flags,
    /// What the initialiser lists that are open have said so far, outermost first.
    pub edits: Vec<Edit<'a>>,
    /// What the declarations in blocks that are open do when they are reached, outermost first.
    pub steps: Vec<Declared<'a>>,
    /// The attributes of the declaration being checked: those among its specifiers and those of its declarator.
    pub declaring: [ast::Attributes<'a>; 2],
    /// What the external declaration has defined so far.
    pub definitions: SmallVec<[Definition<'a>; 2]>,
}

impl<'s, 'a> Checker<'s, 'a> {
    #[inline]
    pub fn new(
        sema: &'s mut Sema,
        arena: &'a Arena,
        spellings: &'s Spellings,
        diagnostics: &'s mut Diagnostics,
    ) -> Self {
        Checker::of_parts((&mut sema.unit, &mut sema.scopes, &mut sema.file), arena, spellings, diagnostics)
    }

    /// A checker for a part of this declaration, at file scope, whose typed tree is to go in `arena`.
    pub fn with_arena<'b>(&mut self, arena: &'b Arena) -> Checker<'_, 'b>
    where
        'a: 'b,
    {
        let checker = Checker::of_parts((self.unit, self.scopes, self.file), arena, self.spellings, self.diagnostics);
        Checker { initializing: self.initializing, declaring: self.declaring, ..checker }
    }

    #[inline]
    fn of_parts(
        (unit, scopes, file): (&'s mut Unit, &'s mut Scopes, &'s mut FileState),
        arena: &'a Arena,
        spellings: &'s Spellings,
        diagnostics: &'s mut Diagnostics,
    ) -> Self {
        Checker {
            unit,
            scopes,
            file,
            arena,
            spellings,
            diagnostics,
            body: Body::default(),
            sizes: Vec::new(),
            open_definitions: Vec::new(),
            is_unevaluated: false,
            initializing: Flags::empty(),
            edits: Vec::new(),
            steps: Vec::new(),
            declaring: [&[]; 2],
            definitions: SmallVec::new(),
        }
    }

    pub fn types(&self) -> &Types {
        &self.unit.types
    }

    pub fn is_at_least(&self, standard: Standard) -> bool {
        self.unit.dialect.standard >= standard
    }

    /// Runs `check` on an operand that is not evaluated.
    pub fn unevaluated<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_unevaluated, true);
        let result = check(self);
        self.is_unevaluated = outer;
        result
    }

    /// Runs `check` and gives the run-time lengths of the types that it built.
    #[inline(always)]
    pub fn with_sizes<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, &'a [VlaSize<'a>]) {
        let first = self.sizes.len();
        let result = check(self);
        (result, if self.sizes.len() == first { &[] } else { self.take_sizes(first) })
    }

    #[cold]
    fn take_sizes(&mut self, first: usize) -> &'a [VlaSize<'a>] {
        self.arena.alloc_slice_fill_iter(self.sizes.drain(first..))
    }

    #[cold]
    pub fn report(&mut self, span: Span, kind: impl Kind) -> &mut Diagnostic {
        self.diagnostics.report(span, kind)
    }

    #[cold]
    pub fn fail<T>(&mut self, span: Span, kind: impl Kind) -> Checked<T> {
        self.report(span, kind);
        Err(Reported)
    }

    /// Fails with a note that points at an earlier declaration or definition.
    #[cold]
    pub fn conflict<T>(&mut self, span: Span, kind: Semantic, previous: Span, what: &str) -> Checked<T> {
        let diagnostic = self.report(span, kind);
        if previous != Span::NONE {
            diagnostic.note(previous, format!("previous {what} is here"));
        }
        Err(Reported)
    }

    /// Reports something that the check can go on from.
    #[cold]
    pub fn warn(&mut self, span: Span, kind: Semantic) {
        self.report(span, kind);
    }

    /// Fails with `kind` unless `ty` is complete.
    #[inline(always)]
    pub fn require_complete(&mut self, ty: Type, span: Span, kind: fn(String) -> Semantic) -> Checked<()> {
        if self.types().is_incomplete(ty) { self.fail_incomplete(ty, span, kind) } else { Ok(()) }
    }

    #[cold]
    fn fail_incomplete(&mut self, ty: Type, span: Span, kind: fn(String) -> Semantic) -> Checked<()> {
        let note = self.types().record(ty).map(|id| {
            let (record, name) = (&self.types()[id], self.show(ty.unqualified()));
            match self.open_definitions.contains(&record.ty) {
                true => (record.span, format!("definition of {name} is not complete until the closing '}}'")),
                false => (record.span, format!("forward declaration of {name}")),
            }
        });
        self.report(span, kind(self.show(ty))).notes.extend(note);
        Err(Reported)
    }

    /// A type for a message, with its quotes.
    #[cold]
    pub fn show(&self, ty: Type) -> String {
        self.types().quoted(ty, self.spellings)
    }

    /// A name for a message.
    #[cold]
    pub fn text(&self, name: Symbol) -> String {
        self.spellings.text(name).into_owned()
    }
}

/// The span of an operator, for a caret.
pub(super) fn caret(at: u32) -> Span {
    Span { start: at, end: at + 1 }
}
