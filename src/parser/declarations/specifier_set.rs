//! Which declaration specifiers can go together (C11 6.7.1p2, 6.7.2p2), and what they mean together.
//!
//! Specifiers come in any order, so each is put in its slot as it is read and the type is worked out at the end.

use crate::ast::{BasicType, SpecifierFlags, Specifiers, StorageClass, TypeSpecifier};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::Grammar;
use crate::source::Span;
use crate::target::Standard;

/// The specifiers read so far.
pub(super) struct SpecifierSet<'a> {
    pub specifiers: &'a mut Specifiers<'a>,
    pub storage: Option<Kind>,
    /// `int`, `double`, `struct`, a typedef name and so on. Beyond a keyword, it is in `specifiers.ty`.
    pub base: Option<Kind>,
    /// `short` or `long`.
    pub width: Option<Kind>,
    pub is_long_long: bool,
    /// `signed` or `unsigned`.
    pub sign: Option<Kind>,
    /// C23's `auto`, which may prove to be a storage class or a request to infer the type.
    pub has_auto: bool,
    /// The type is not known, for a reason that has been reported.
    pub is_invalid: bool,
}

impl<'a> SpecifierSet<'a> {
    #[inline]
    pub fn new(specifiers: &'a mut Specifiers<'a>) -> Self {
        let (storage, base, width, sign) = (None, None, None, None);
        SpecifierSet { specifiers, storage, base, width, sign, is_long_long: false, has_auto: false, is_invalid: false }
    }

    /// C11 6.7.2p2: after any type specifier, an identifier is the name being declared.
    #[inline]
    pub fn has_type(&self) -> bool {
        self.base.is_some()
            || self.width.is_some()
            || self.sign.is_some()
            || self.specifiers.flags.contains(SpecifierFlags::COMPLEX)
    }

    /// Whether anything but attributes has been read.
    pub fn is_started(&self) -> bool {
        let Specifiers { flags, qualifiers, alignments, .. } = *self.specifiers;
        self.has_type()
            || self.storage.is_some()
            || self.has_auto
            || !flags.is_empty()
            || !qualifiers.is_empty()
            || !alignments.is_empty()
    }

    /// The type that a set of keywords names.
    #[inline]
    fn basic_type(&self) -> Option<BasicType> {
        use BasicType::*;
        let by_sign = |signed: BasicType, unsigned: BasicType| match self.sign {
            Some(Kind::Unsigned) => unsigned,
            _ => signed,
        };
        Some(match (self.base.unwrap_or(Kind::Int), self.width, self.sign) {
            (Kind::Int, None, _) => by_sign(Int, UnsignedInt),
            (Kind::Int, Some(Kind::Short), _) => by_sign(Short, UnsignedShort),
            (Kind::Int, _, _) if self.is_long_long => by_sign(LongLong, UnsignedLongLong),
            (Kind::Int, _, _) => by_sign(Long, UnsignedLong),
            (Kind::Char, None, None) => Char,
            (Kind::Char, None, _) => by_sign(SignedChar, UnsignedChar),
            (Kind::Int128, None, _) => by_sign(Int128, UnsignedInt128),
            (Kind::Void, None, None) => Void,
            (Kind::Bool, None, None) => Bool,
            (Kind::Float, None, None) => Float,
            (Kind::Double, None, None) => Double,
            (Kind::Double, Some(Kind::Long), None) if !self.is_long_long => LongDouble,
            (Kind::Float16, None, None) => Float16,
            (Kind::Float128, None, None) => Float128,
            _ => return None,
        })
    }

    fn width_text(&self) -> &'static str {
        if self.is_long_long { "long long" } else { self.width.map_or("", Kind::text) }
    }
}

/// What a message calls a base specifier.
fn describe(kind: Kind) -> &'static str {
    if kind == Kind::Identifier { "type-name" } else { kind.text() }
}

impl<'a> Grammar<'_, 'a> {
    /// Puts `token` in a slot that holds one specifier at most.
    #[inline]
    pub(super) fn fill_slot(&mut self, slot: &mut Option<Kind>, token: Token) {
        match *slot {
            None => *slot = Some(token.kind),
            Some(previous) if previous == token.kind => self.duplicate_specifier(token),
            Some(previous) => self.cannot_combine(token, previous.text()),
        }
    }

    #[inline]
    pub(super) fn add_base(&mut self, set: &mut SpecifierSet<'a>, token: Token) {
        if let Some(previous) = set.base.replace(token.kind)
            && !std::mem::replace(&mut set.is_invalid, true)
        {
            self.cannot_combine(token, describe(previous));
        }
    }

    pub(super) fn add_width(&mut self, set: &mut SpecifierSet<'a>, token: Token) {
        if set.is_long_long {
            self.cannot_combine(token, "long long");
        } else if (set.width, token.kind) == (Some(Kind::Long), Kind::Long) {
            set.is_long_long = true;
            if self.dialect.standard < Standard::C99 {
                self.diagnostics.report(token.span, Syntax::LongLong);
            }
        } else {
            self.fill_slot(&mut set.width, token);
        }
    }

    #[inline]
    pub(super) fn add_flag(&mut self, set: &mut SpecifierSet<'a>, token: Token, flag: SpecifierFlags) {
        if set.specifiers.flags.contains(flag) {
            self.duplicate_specifier(token);
        }
        set.specifiers.flags |= flag;
    }

    #[cold]
    pub(super) fn duplicate_specifier(&mut self, token: Token) {
        let warning = Syntax::DuplicateSpecifier { specifier: token.kind.text() };
        self.diagnostics.report(token.span, warning).fix(token.span, "");
    }

    #[cold]
    fn cannot_combine(&mut self, token: Token, previous: &'static str) {
        self.diagnostics.report(token.span, Syntax::CannotCombine { previous });
    }

    /// Works out the type and the storage class, once all the specifiers in `span` have been read.
    #[inline]
    pub(super) fn finish_specifiers(&mut self, set: &mut SpecifierSet<'a>, span: Span) {
        set.specifiers.span = span;
        set.specifiers.flags.set(SpecifierFlags::SIGNED, set.sign == Some(Kind::Signed));
        if set.specifiers.flags.contains(SpecifierFlags::COMPLEX) {
            self.check_complex(set, span);
        }
        if set.has_auto && set.has_type() {
            self.fill_slot(&mut set.storage, Token { kind: Kind::Auto, span, ..Token::default() });
        }
        self.combine_type(set, span);
        set.specifiers.storage = set.storage.map(|keyword| match keyword {
            Kind::Typedef => StorageClass::Typedef,
            Kind::Extern => StorageClass::Extern,
            Kind::Static => StorageClass::Static,
            Kind::Register => StorageClass::Register,
            _ => StorageClass::Auto,
        });
        if let Some(storage @ (Kind::Typedef | Kind::Auto | Kind::Register)) = set.storage
            && set.specifiers.flags.contains(SpecifierFlags::THREAD_LOCAL)
        {
            self.diagnostics.report(span, Syntax::CannotCombine { previous: storage.text() });
            set.specifiers.flags.remove(SpecifierFlags::THREAD_LOCAL);
        }
    }

    #[inline]
    fn combine_type(&mut self, set: &mut SpecifierSet<'a>, span: Span) {
        set.specifiers.ty = match (&set.specifiers.ty, set.width, set.sign) {
            _ if set.is_invalid => TypeSpecifier::Error,
            (TypeSpecifier::Implicit, ..) if set.has_type() => match set.basic_type() {
                Some(basic) => TypeSpecifier::Basic(basic),
                None => return self.refuse_combination(set, span),
            },
            (TypeSpecifier::Implicit, ..) if set.has_auto => TypeSpecifier::Inferred,
            (&TypeSpecifier::BitInt { width, .. }, None, sign) => {
                TypeSpecifier::BitInt { width, is_unsigned: sign == Some(Kind::Unsigned) }
            }
            (_, None, None) => return,
            _ => return self.refuse_combination(set, span),
        };
    }

    #[cold]
    fn refuse_combination(&mut self, set: &mut SpecifierSet<'a>, span: Span) {
        let base = set.base.map_or("int", describe);
        let error = match set.width {
            Some(_) if set.sign.is_none() || set.base == Some(Kind::Char) => {
                Syntax::InvalidSpecifiers { modifier: set.width_text(), base }
            }
            _ => Syntax::CannotBeSigned { base },
        };
        self.diagnostics.report(span, error);
        set.specifiers.ty = TypeSpecifier::Error;
    }

    #[cold]
    fn check_complex(&mut self, set: &mut SpecifierSet<'a>, span: Span) {
        match set.base {
            None if set.width.is_none() && set.sign.is_none() => {
                self.diagnostics.report(span, Syntax::PlainComplex).fix(span.after(), " double");
                set.base = Some(Kind::Double);
            }
            None | Some(Kind::Char | Kind::Int) => _ = self.diagnostics.report(span, Syntax::ComplexInteger),
            Some(Kind::Float | Kind::Double | Kind::Float16 | Kind::Float128) => {}
            Some(base) => {
                if !std::mem::replace(&mut set.is_invalid, true) {
                    let error = Syntax::InvalidSpecifiers { modifier: "_Complex", base: describe(base) };
                    self.diagnostics.report(span, error);
                }
            }
        }
    }
}
