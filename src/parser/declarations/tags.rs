//! Structure, union and enumeration specifiers (C11 6.7.2.1 to 6.7.2.3).

use smallvec::SmallVec;

use super::{Context, Naming};
use crate::ast::{
    Attributes, Declarator, EnumSpecifier, Enumerator, FieldDeclarator, Member, Name, RecordSpecifier, TypeName,
};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed, Reported};
use crate::target::Standard;

type Members<'a> = SmallVec<[Member<'a>; 16]>;

impl<'a> Grammar<'_, 'a> {
    /// C11 6.7.2.1: what follows `struct` or `union`.
    pub(super) fn record_specifier(&mut self, keyword: Token) -> Parsed<&'a RecordSpecifier<'a>> {
        let mut attributes = self.attributes();
        let tag = self.tag(keyword);
        let members = if self.at(Kind::LeftBrace) {
            let opening = self.bump();
            let members = self.members();
            // Only the end of the file can be in the way.
            let _ = self.close(opening, Ok(()));
            let trailing = self.gnu_attributes();
            attributes = self.joined(attributes, trailing);
            Some(members)
        } else {
            self.check_tag_without_braces(tag, attributes)?;
            None
        };
        let is_union = keyword.kind == Kind::Union;
        Ok(self.alloc(RecordSpecifier { is_union, tag, members, attributes, span: self.since(keyword.span) }))
    }

    /// C23 6.7.3.2p6: `[[...]]` is only for a tag that is being declared.
    #[inline]
    fn check_tag_without_braces(&mut self, tag: Option<Name>, attributes: Attributes) -> Parsed<()> {
        if !self.at(Kind::Semicolon) {
            self.refuse_standard_attributes(attributes);
        }
        tag.map(drop).ok_or_else(|| self.expected("identifier or '{'"))
    }

    fn tag(&mut self, keyword: Token) -> Option<Name> {
        let tag = self.at(Kind::Identifier).then(|| self.name())?;
        self.names.declare_tag(tag.symbol, keyword.kind);
        Some(tag)
    }

    #[inline(never)]
    fn members(&mut self) -> &'a [Member<'a>] {
        let mut members = Members::new();
        loop {
            let start = self.token().span;
            match self.kind() {
                Kind::RightBrace | Kind::Eof => return self.list(&members),
                Kind::Semicolon => self.extra_semicolon("inside a struct or union"),
                Kind::Pragma => members.push(Member::Pragma(self.pragma())),
                _ => {
                    let is_extension = self.extension_keywords();
                    if self.member_declaration(&mut members).is_err() {
                        members.push(Member::Error);
                    }
                    if is_extension {
                        self.diagnostics.allow_extensions(self.since(start));
                    }
                }
            }
        }
    }

    /// `specifier-qualifier-list struct-declarator-list? ;`, or a static assertion. Even if it fails, all is read.
    fn member_declaration(&mut self, members: &mut Members<'a>) -> Parsed<()> {
        if self.at(Kind::StaticAssert) {
            members.push(Member::StaticAssert(self.static_assert().inspect_err(|_| self.skip_statement())?));
            return Ok(());
        }
        let specifiers = self.specifiers(Context::Member, &[]);
        if specifiers.span.start == specifiers.span.end {
            self.syntax_error(self.token().span, Syntax::MemberWithoutType);
            self.skip_statement();
            return Err(Reported);
        }
        let is_bare = self.at(Kind::Semicolon) || self.at(Kind::RightBrace);
        let declarators = if is_bare { Ok(&[][..]) } else { self.comma_separated(Self::field_declarator) };
        let declarators = declarators.inspect_err(|_| self.skip_statement())?;
        members.push(Member::Fields { specifiers, declarators });
        if self.at(Kind::RightBrace) {
            let gap = self.cursor.previous.after();
            self.diagnostics.report(gap, Syntax::MissingLastSemicolon).fix(gap, ";");
            return Ok(());
        }
        self.semicolon("at end of declaration list")
    }

    /// `declarator` or `declarator? : constant-expression`
    #[inline(always)]
    fn field_declarator(&mut self) -> Parsed<FieldDeclarator<'a>> {
        let declarator = if self.at(Kind::Colon) {
            self.arena.alloc(Declarator { span: self.token().span, ..Declarator::default() })
        } else {
            self.declarator(Naming::Required)
        };
        if declarator.is_invalid {
            return Err(Reported);
        }
        let bit_width = if self.eat(Kind::Colon) { Some(self.constant_expression()?) } else { None };
        self.gnu_attributes_of(declarator);
        Ok(FieldDeclarator { declarator, bit_width })
    }

    /// C11 6.7.2.2: what follows `enum`.
    pub(super) fn enum_specifier(&mut self, keyword: Token, context: Context) -> Parsed<&'a EnumSpecifier<'a>> {
        let mut attributes = self.attributes();
        let tag = self.tag(keyword);
        let underlying = self.underlying_type(context);
        let enumerators = if self.at(Kind::LeftBrace) {
            let opening = self.bump();
            let enumerators = self.enumerators();
            // The constants that were read are declared even if the end is malformed.
            let _ = self.close(opening, Ok(()));
            let trailing = self.gnu_attributes();
            attributes = self.joined(attributes, trailing);
            Some(enumerators)
        } else {
            self.check_tag_without_braces(tag, attributes)?;
            None
        };
        Ok(self.alloc(EnumSpecifier { tag, underlying, enumerators, attributes, span: self.since(keyword.span) }))
    }

    /// C23 6.7.3.3: `: specifier-qualifier-list`. The colon could also start the width of a bit-field, or the value of
    /// a generic association.
    fn underlying_type(&mut self, context: Context) -> Option<&'a TypeName<'a>> {
        if !self.at(Kind::Colon) {
            return None;
        }
        let next = self.peek(1);
        let is_type = self.starts_type_name(next) || (context == Context::Declaration && next.kind == Kind::Identifier);
        let colon = is_type.then(|| self.bump())?;
        self.introduced_in(Standard::C23, colon.span, "an enumeration with a fixed underlying type");
        let specifiers = self.specifiers(Context::TypeName, &[]);
        let declarator = self.alloc(Declarator { span: specifiers.span.after(), ..Declarator::default() });
        Some(self.alloc(TypeName { specifiers, declarator, span: specifiers.span }))
    }

    #[inline(never)]
    fn enumerators(&mut self) -> &'a [Enumerator<'a>] {
        if self.at(Kind::RightBrace) {
            self.syntax_error(self.token().span, Syntax::EmptyEnum);
        }
        let mut enumerators = SmallVec::<[Enumerator; 16]>::new();
        while !matches!(self.kind(), Kind::RightBrace | Kind::Eof) {
            match self.identifier() {
                Ok(name) => enumerators.push(self.enumerator(name)),
                Err(Reported) => self.skip_until(&[Kind::Comma]),
            }
            if !self.enumerator_separator() {
                break;
            }
        }
        self.list(&enumerators)
    }

    /// What follows an enumeration constant: `attributes? (= constant-expression)?`
    fn enumerator(&mut self, name: Name) -> Enumerator<'a> {
        let attributes = self.attributes();
        let value = self.eat(Kind::Equal).then(|| {
            self.constant_expression().unwrap_or_else(|Reported| {
                self.skip_until(&[Kind::Comma]);
                self.error_expr(name.span)
            })
        });
        // 6.2.1p7: the scope begins after the value.
        self.names.declare(name.symbol, false);
        Enumerator { name, attributes, value }
    }

    /// Reads the comma after an enumerator. Returns whether the list may go on.
    fn enumerator_separator(&mut self) -> bool {
        if !self.at(Kind::Comma) && !self.at(Kind::RightBrace) {
            let next = self.peek(1).kind;
            match self.kind() {
                Kind::Identifier => _ = self.missing(Kind::Comma, "between enumerators"),
                Kind::Semicolon if matches!(next, Kind::Identifier | Kind::RightBrace) => {
                    self.expected("',' or '}'");
                    self.bump();
                }
                _ => {
                    self.expected("',' or '}'");
                    self.skip_until(&[Kind::Comma]);
                    return self.eat(Kind::Comma);
                }
            }
        } else if self.eat(Kind::Comma) && self.at(Kind::RightBrace) {
            self.introduced_in(Standard::C99, self.cursor.previous, "a comma at the end of an enumerator list");
        }
        true
    }
}
