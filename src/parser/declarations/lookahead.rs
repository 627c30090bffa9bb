//! Telling a declaration or a type name from an expression.
//!
//! In a valid program the first token decides. When that is an identifier that was never declared, the program is
//! wrong either way, and the next few tokens show whether a type was meant.

use crate::lexer::{Flags, Kind, Token};
use crate::parser::Grammar;
use crate::parser::kind_set::KindSet;
use crate::target::Standard;

/// The keywords that start a type specifier (C11 6.7.2).
const TYPE_KEYWORDS: KindSet = {
    use Kind::*;
    KindSet::of(&[Void, Char, Short, Int, Long, Float, Double, Signed, Unsigned, Bool, Complex, Imaginary])
        .and(KindSet::of(&[Struct, Union, Enum, Typeof, TypeofUnqual, AutoType]))
        .and(KindSet::of(&[BitInt, Int128, Float16, Float128, Decimal]))
};

/// Those that start a type qualifier (C11 6.7.3) or something that may stand among qualifiers.
const QUALIFIER_KEYWORDS: KindSet = {
    use Kind::*;
    KindSet::of(&[Const, Volatile, Restrict, Atomic, Nullability, Alignas, Attribute])
};

/// The storage classes (C11 6.7.1) and function specifiers (6.7.4).
pub(super) const STORAGE_KEYWORDS: KindSet = {
    use Kind::*;
    KindSet::of(&[Typedef, Extern, Static, Auto, Register, ThreadLocal, GnuThread, Constexpr, Inline, Noreturn])
};

const TYPE_NAME_KEYWORDS: KindSet = TYPE_KEYWORDS.and(QUALIFIER_KEYWORDS);
const SPECIFIER_KEYWORDS: KindSet = TYPE_NAME_KEYWORDS.and(STORAGE_KEYWORDS);

impl Grammar<'_, '_> {
    #[inline(always)]
    pub(in crate::parser) fn starts_type_name(&self, token: Token) -> bool {
        match token.kind {
            Kind::Identifier => self.names.is_typedef(token.symbol),
            kind => TYPE_NAME_KEYWORDS.has(kind),
        }
    }

    #[inline(always)]
    pub(in crate::parser) fn starts_specifiers(&self, token: Token) -> bool {
        match token.kind {
            Kind::Identifier => self.names.is_typedef(token.symbol),
            kind => SPECIFIER_KEYWORDS.has(kind),
        }
    }

    /// Whether a type name starts here, where an expression could too.
    #[inline(always)]
    pub(in crate::parser) fn at_type_name(&mut self) -> bool {
        self.starts_type_name(self.token()) || (self.names.is_unknown(self.token()) && self.looks_like_cast())
    }

    /// C23 6.5.3.6: `(static int){0}`.
    #[inline(always)]
    pub(in crate::parser) fn at_storage_class_of_literal(&self) -> bool {
        STORAGE_KEYWORDS.has(self.kind()) && self.dialect.standard >= Standard::C23
    }

    /// Whether a declaration starts here, where a statement could too.
    #[inline(always)]
    pub(in crate::parser) fn at_declaration(&mut self) -> bool {
        match self.kind() {
            Kind::Identifier if self.names.is_unknown(self.token()) => self.looks_like_declaration(),
            _ => self.starts_specifiers(self.token()),
        }
    }

    /// `T *)` or `T) x`.
    #[cold]
    fn looks_like_cast(&mut self) -> bool {
        let end = self.past_stars();
        let is_operand = |kind: Kind| matches!(kind, Kind::Identifier | Kind::Number | Kind::Character | Kind::String);
        self.peek(end).kind == Kind::RightParen && (end > 1 || is_operand(self.peek(2).kind))
    }

    /// `T x` or `T *x = ...`, on one line.
    #[cold]
    fn looks_like_declaration(&mut self) -> bool {
        let end = self.past_stars();
        let (name, next) = (self.peek(end), self.peek(end + 1).kind);
        let ends_declarator = matches!(next, Kind::Equal | Kind::Semicolon | Kind::Comma | Kind::LeftBracket);
        let is_new_line = name.flags.contains(Flags::START_OF_LINE);
        name.kind == Kind::Identifier && !is_new_line && (end == 1 || ends_declarator)
    }

    /// The distance to the first token after this one that is not a `*`.
    fn past_stars(&mut self) -> usize {
        const MOST_STARS: usize = 8;
        (1..=MOST_STARS).find(|&distance| self.peek(distance).kind != Kind::Star).unwrap_or(MOST_STARS)
    }

    /// Whether the current identifier, which is no typedef name, is followed by what can follow a declared name.
    /// If so the type is an implicit `int`; if not, the identifier was meant as a type.
    pub(super) fn at_declared_name(&mut self) -> bool {
        use Kind::*;
        match self.peek(1).kind {
            LeftParen => self.peek(2).kind != Star,
            next => {
                matches!(next, LeftBracket | RightParen | Semicolon | Comma | Equal | Asm | LeftBrace | Colon | Eof)
            }
        }
    }

    /// After the `}` of a struct, union or enum: whether what comes next can only be another declaration.
    pub(super) fn at_next_declaration(&mut self) -> bool {
        let (token, next) = (self.token(), self.peek(1).kind);
        match token.kind {
            Kind::Eof | Kind::RightBrace => true,
            Kind::Identifier => self.names.is_typedef(token.symbol) && matches!(next, Kind::Identifier | Kind::Star),
            kind if QUALIFIER_KEYWORDS.has(kind) || STORAGE_KEYWORDS.has(kind) => TYPE_KEYWORDS.has(next),
            kind => TYPE_KEYWORDS.has(kind),
        }
    }
}
