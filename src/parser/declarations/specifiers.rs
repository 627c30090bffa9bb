//! Declaration specifiers (C11 6.7.1 to 6.7.5).

use super::lookahead::STORAGE_KEYWORDS;
use super::specifier_set::SpecifierSet;
use crate::ast::{
    AttributeTarget, Attributes, BasicType, ExprOrType, Name, Qualifiers, SpecifierFlags, Specifiers, StorageClass,
    TypeSpecifier,
};
use crate::diagnostics::registry::Syntax;
use crate::diagnostics::suggest;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed, Reported};
use crate::source::{Span, Symbol};
use crate::target::Standard;

/// What the specifiers are the start of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::parser) enum Context {
    Declaration,
    Parameter,
    Member,
    TypeName,
    /// A type name that may prove to be that of a compound literal, where C23 allows a storage class.
    Cast,
}

impl<'a> Grammar<'_, 'a> {
    /// Any number of declaration specifiers, of which `attributes` have been read already.
    pub(in crate::parser) fn specifiers(&mut self, context: Context, attributes: Attributes<'a>) -> &'a Specifiers<'a> {
        // Most are one word for the type, perhaps after `const`, `extern` or `static`.
        let start = self.token().span;
        let (storage, qualifiers) = match self.kind() {
            Kind::Const => (None, Qualifiers::CONST),
            Kind::Extern if context == Context::Declaration => (Some(StorageClass::Extern), Qualifiers::empty()),
            Kind::Static if context == Context::Declaration => (Some(StorageClass::Static), Qualifiers::empty()),
            _ => (None, Qualifiers::empty()),
        };
        let before = usize::from(storage.is_some() || !qualifiers.is_empty());
        let (Token { kind, symbol, span, .. }, is_last) = (self.peek(before), self.ends_specifiers(before + 1));
        let ty = match kind {
            Kind::Identifier if is_last && self.names.is_typedef(symbol) => {
                TypeSpecifier::TypedefName(Name { symbol, span })
            }
            Kind::Int if is_last => TypeSpecifier::Basic(BasicType::Int),
            Kind::Char if is_last => TypeSpecifier::Basic(BasicType::Char),
            Kind::Void if is_last => TypeSpecifier::Basic(BasicType::Void),
            _ => return self.specifier_list(context, attributes),
        };
        self.bump_many(before + 1);
        self.alloc(Specifiers { storage, qualifiers, ty, attributes, span: start.to(span), ..Specifiers::default() })
    }

    /// Whether the token at `distance` certainly ends specifiers that have given a type.
    #[inline(always)]
    fn ends_specifiers(&mut self, distance: usize) -> bool {
        matches!(self.peek(distance).kind, Kind::Identifier | Kind::Star | Kind::Comma | Kind::RightParen)
    }

    #[inline(never)]
    fn specifier_list(&mut self, context: Context, attributes: Attributes<'a>) -> &'a Specifiers<'a> {
        let start = self.token().span;
        let mut set = SpecifierSet::new(self.arena.alloc(Specifiers { attributes, ..Specifiers::default() }));
        let mut span = Span { end: start.start, ..start };
        while !(self.ends_specifiers(0) && set.has_type()) && self.specifier(&mut set, context) {
            span = self.since(start);
        }
        self.finish_specifiers(&mut set, span);
        set.specifiers
    }

    /// Reads one specifier into `set`, if there is one.
    #[inline(always)]
    fn specifier(&mut self, set: &mut SpecifierSet<'a>, context: Context) -> bool {
        let token = self.token();
        match token.kind {
            Kind::Identifier if self.names.is_typedef(token.symbol) => {
                set.base = Some(Kind::Identifier);
                set.specifiers.ty = TypeSpecifier::TypedefName(self.name());
                return true;
            }
            Kind::Void | Kind::Char | Kind::Int | Kind::Float | Kind::Double => self.add_base(set, token),
            Kind::Short | Kind::Long => self.add_width(set, token),
            Kind::Signed | Kind::Unsigned => self.fill_slot(&mut set.sign, token),
            Kind::Const => self.add_qualifier(&mut set.specifiers.qualifiers, Qualifiers::CONST),
            kind if STORAGE_KEYWORDS.has(kind) => self.storage_or_function_specifier(set, context),
            _ => return self.rarer_specifier(set, context),
        }
        self.bump();
        true
    }

    /// The rest of [`Self::specifier`].
    #[inline(never)]
    fn rarer_specifier(&mut self, set: &mut SpecifierSet<'a>, context: Context) -> bool {
        let token = self.token();
        match token.kind {
            Kind::Struct | Kind::Union | Kind::Enum | Kind::Typeof | Kind::TypeofUnqual | Kind::BitInt => {
                self.compound_type_specifier(set, context);
            }
            Kind::Atomic if self.peek(1).kind == Kind::LeftParen => self.compound_type_specifier(set, context),
            Kind::Alignas => self.alignment_specifier(set),
            Kind::Identifier => return self.unknown_type_name(set, context),
            Kind::Attribute => {
                let attributes = self.gnu_attributes();
                set.specifiers.attributes = self.joined(set.specifiers.attributes, attributes);
            }
            _ if self.at_standard_attribute() => self.standard_attributes_among_specifiers(set),
            _ => return self.qualifier(&mut set.specifiers.qualifiers) || self.extended_type_keyword(set),
        }
        true
    }

    /// C23 6.7p1: they stand before all the specifiers, or else after all and speak of the type.
    #[cold]
    fn standard_attributes_among_specifiers(&mut self, set: &mut SpecifierSet<'a>) {
        let target = if set.is_started() { AttributeTarget::SpecifiedType } else { AttributeTarget::Entity };
        let attributes = self.standard_attributes(target);
        let is_last = set.has_type()
            && (self.at(Kind::Identifier) || self.at(Kind::Attribute) || !self.starts_specifiers(self.token()));
        if set.is_started() && !is_last {
            self.refuse_standard_attributes(attributes);
        } else {
            set.specifiers.attributes = self.joined(set.specifiers.attributes, attributes);
        }
    }

    /// Reads a one-word type specifier that C89 did not have, if there is one.
    fn extended_type_keyword(&mut self, set: &mut SpecifierSet<'a>) -> bool {
        let token = self.token();
        match token.kind {
            Kind::Int128 | Kind::Float16 | Kind::Float128 => {}
            Kind::Bool => self.introduced_in(Standard::C99, token.span, "'_Bool'"),
            Kind::AutoType => {
                self.diagnostics.report(token.span, Syntax::AutoType);
                set.specifiers.ty = TypeSpecifier::Inferred;
            }
            Kind::Decimal | Kind::Imaginary => {
                self.diagnostics.report(token.span, Syntax::UnsupportedType { keyword: self.spelling(token) });
                set.is_invalid = true;
            }
            Kind::Complex => self.introduced_in(Standard::C99, token.span, "'_Complex'"),
            _ => return false,
        }
        match self.bump().kind {
            Kind::Complex | Kind::Imaginary => self.add_flag(set, token, SpecifierFlags::COMPLEX),
            _ => self.add_base(set, token),
        }
        true
    }

    /// C11 6.7.1 and 6.7.4.
    #[inline]
    fn storage_or_function_specifier(&mut self, set: &mut SpecifierSet<'a>, context: Context) {
        let (token, is_c23) = (self.token(), self.dialect.standard >= Standard::C23);
        let is_function_specifier = matches!(token.kind, Kind::Inline | Kind::Noreturn);
        let is_allowed = match context {
            Context::Declaration | Context::Parameter => true,
            Context::Cast => is_c23 && !is_function_specifier,
            Context::Member | Context::TypeName => false,
        };
        match token.kind {
            _ if !is_allowed => {
                let what = if is_function_specifier { "function specifier" } else { "storage class" };
                self.diagnostics.report(token.span, Syntax::SpecifierInTypeName { what }).fix(token.span, "");
            }
            Kind::Inline => self.add_flag(set, token, SpecifierFlags::INLINE),
            Kind::Constexpr => self.add_flag(set, token, SpecifierFlags::CONSTEXPR),
            Kind::GnuThread => self.add_flag(set, token, SpecifierFlags::THREAD_LOCAL),
            Kind::Noreturn => {
                self.introduced_in(Standard::C11, token.span, "'_Noreturn'");
                self.add_flag(set, token, SpecifierFlags::NORETURN);
            }
            Kind::ThreadLocal => {
                self.introduced_in(Standard::C11, token.span, "'_Thread_local'");
                self.add_flag(set, token, SpecifierFlags::THREAD_LOCAL);
            }
            Kind::Auto if is_c23 => set.has_auto = true,
            _ => self.fill_slot(&mut set.storage, token),
        }
    }

    /// C11 6.7.3: reads one type qualifier into `qualifiers`, if there is one.
    #[inline]
    pub(super) fn qualifier(&mut self, qualifiers: &mut Qualifiers) -> bool {
        let span = self.token().span;
        match self.kind() {
            Kind::Const => self.add_qualifier(qualifiers, Qualifiers::CONST),
            Kind::Volatile => self.add_qualifier(qualifiers, Qualifiers::VOLATILE),
            Kind::Restrict => self.add_qualifier(qualifiers, Qualifiers::RESTRICT),
            Kind::Atomic => {
                self.introduced_in(Standard::C11, span, "'_Atomic'");
                self.add_qualifier(qualifiers, Qualifiers::ATOMIC);
            }
            // It informs clang's warnings and changes no code.
            Kind::Nullability => _ = self.diagnostics.report(span, Syntax::Nullability),
            _ => return false,
        }
        self.bump();
        true
    }

    #[inline]
    fn add_qualifier(&mut self, qualifiers: &mut Qualifiers, qualifier: Qualifiers) {
        if qualifiers.contains(qualifier) {
            self.duplicate_specifier(self.token());
        }
        *qualifiers |= qualifier;
    }

    /// A type specifier of more than one token.
    fn compound_type_specifier(&mut self, set: &mut SpecifierSet<'a>, context: Context) {
        let keyword = self.bump();
        self.add_base(set, keyword);
        match self.nested(|p| p.after_type_keyword(keyword, context)) {
            Ok(ty) => set.specifiers.ty = ty,
            Err(Reported) => set.is_invalid = true,
        }
        let is_definition = match set.specifiers.ty {
            TypeSpecifier::Record(record) => record.members.is_some(),
            TypeSpecifier::Enum(enumeration) => enumeration.enumerators.is_some(),
            _ => false,
        };
        let is_forgotten = match context {
            Context::Declaration => is_definition && self.at_next_declaration(),
            Context::Member => is_definition && !self.at(Kind::RightBrace) && self.at_next_declaration(),
            _ => false,
        };
        if is_forgotten {
            self.supply_semicolon_after(keyword.kind);
        }
    }

    #[cold]
    fn supply_semicolon_after(&mut self, keyword: Kind) {
        let place = match keyword {
            Kind::Struct => "after struct",
            Kind::Union => "after union",
            _ => "after enum",
        };
        self.missing(Kind::Semicolon, place);
        self.insert_token(Token::new(Kind::Semicolon, Symbol::EMPTY, self.cursor.previous.after()));
    }

    fn after_type_keyword(&mut self, keyword: Token, context: Context) -> Parsed<TypeSpecifier<'a>> {
        match keyword.kind {
            Kind::Struct | Kind::Union => self.record_specifier(keyword).map(TypeSpecifier::Record),
            Kind::Enum => self.enum_specifier(keyword, context).map(TypeSpecifier::Enum),
            Kind::Atomic => {
                self.introduced_in(Standard::C11, keyword.span, "'_Atomic'");
                self.bracketed(Self::type_name).map(TypeSpecifier::Atomic)
            }
            Kind::BitInt => {
                if self.dialect.standard < Standard::C23 {
                    self.diagnostics.report(keyword.span, Syntax::BitInt);
                }
                let width = self.parenthesized("after '_BitInt'", Self::constant_expression)?;
                Ok(TypeSpecifier::BitInt { width, is_unsigned: false })
            }
            _ => {
                let operand = self.parenthesized("after 'typeof'", |p| p.type_name_or(Self::expression))?;
                Ok(TypeSpecifier::Typeof { operand, is_unqualified: keyword.kind == Kind::TypeofUnqual })
            }
        }
    }

    /// C11 6.7.5: `_Alignas ( type-name )` or `_Alignas ( constant-expression )`
    fn alignment_specifier(&mut self, set: &mut SpecifierSet<'a>) {
        let keyword = self.bump().span;
        self.introduced_in(Standard::C11, keyword, "'_Alignas'");
        let operand = self.parenthesized("after '_Alignas'", |p| p.type_name_or(Self::constant_expression));
        let operand = operand.unwrap_or_else(|Reported| ExprOrType::Expr(self.error_expr(keyword)));
        set.specifiers.alignments = self.joined(set.specifiers.alignments, self.list(&[operand]));
    }

    /// At an identifier that is no typedef name, before any type: reports and reads it if it was meant as a type.
    #[cold]
    fn unknown_type_name(&mut self, set: &mut SpecifierSet<'a>, context: Context) -> bool {
        let needs_type = matches!(context, Context::TypeName | Context::Cast)
            || (context == Context::Parameter && self.dialect.standard >= Standard::C23);
        if !needs_type && self.at_declared_name() {
            return false;
        }
        let token = self.bump();
        (set.base, set.is_invalid) = (Some(Kind::Identifier), true);
        let name = self.spelling(token);
        if let Some(keyword) = self.names.tag_keyword(token.symbol).map(Kind::text) {
            let replacement = format!("{keyword} {name}");
            self.diagnostics.report(token.span, Syntax::MissingTag { keyword, name }).fix(token.span, replacement);
        } else {
            self.report_unknown_type(token.span, &name);
        }
        true
    }

    fn report_unknown_type(&mut self, span: Span, name: &str) {
        const KEYWORDS: [&str; 17] = [
            "char", "const", "double", "enum", "extern", "float", "int", "long", "return", "short", "signed", "static",
            "struct", "typedef", "union", "unsigned", "void",
        ];
        let is_worth_a_search = !self.diagnostics.is_flooded() && suggest::header_declaring(name).is_none();
        let typedefs = self.names.typedefs().map(|symbol| self.source.spellings().text(symbol));
        let candidates = typedefs.chain(KEYWORDS.map(Into::into));
        let closest = is_worth_a_search.then(|| suggest::closest(name, candidates)).flatten();
        let diagnostic = self.diagnostics.report(span, Syntax::UnknownTypeName { name: name.to_owned() });
        match closest {
            Some(meant) => diagnostic.did_you_mean(span, &meant),
            None => diagnostic.suggest_header(name),
        };
    }
}
