//! Structures and unions (C11 6.7.2.1).

use super::declarators::Place;
use super::tags::{Defining, TagKind};
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::Flags;
use crate::sema::attributes::{Requests, Subject};
use crate::sema::checker::{Checked, Checker, Reported};
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{FieldId, Length, MAX_OBJECT_SIZE, MemberRequest, RecordId, RecordKind, RecordRequest, Type};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn record_specifier(
        &mut self,
        syntax: &'a ast::RecordSpecifier<'a>,
        stands_alone: bool,
    ) -> Checked<Type> {
        let kind = TagKind::Record(if syntax.is_union { RecordKind::Union } else { RecordKind::Struct });
        let Some(members) = syntax.members else {
            let ty = self.refer_to_tag(kind, syntax.tag.ok_or(Reported)?, stands_alone)?;
            if !syntax.attributes.is_empty() && self.types().is_incomplete(ty) {
                let requests = self.requests_of(syntax.attributes, Subject::TAG);
                self.file.early_requests.insert(ty, (requests.flags, requests.attributes().clone()));
            }
            return Ok(ty);
        };
        self.record_definition(kind, syntax, members)
    }

    #[inline(never)]
    fn record_definition(
        &mut self,
        kind: TagKind,
        syntax: &'a ast::RecordSpecifier<'a>,
        members: &'a [ast::Member<'a>],
    ) -> Checked<Type> {
        let Defining { ty, repeats } = self.begin_definition(kind, syntax.tag, syntax.span);
        let id = self.types().record(ty).ok_or(Reported)?;
        let max_member_align = self.file.pragmas.pack;
        self.open_definitions.push(ty);
        let mut fields = self.with_sizes(|this| this.members(id, members)).0;
        self.open_definitions.pop();
        self.check_flexible_arrays(id, &mut fields);
        let mut requests = self.requests_of(syntax.attributes, Subject::TAG);
        if let Some((flags, attributes)) = self.file.early_requests.remove(&ty) {
            requests = self.merged_requests(Requests { flags: requests.flags | flags, ..requests }, &attributes);
        }
        let request = RecordRequest {
            align: requests.attributes().align,
            is_packed: requests.has(Flags::PACKED),
            max_member_align,
        };
        self.unit.types.complete_record(id, &fields, request);
        let span = self.types()[id].span;
        if requests.has(Flags::TRANSPARENT_UNION) {
            self.make_transparent(ty, span);
        }
        self.note_deprecation(ast::Name { symbol: self.types()[id].tag, span }, requests);
        self.within_depth(ty, span)?;
        self.index_members(id);
        if self.types()[id].size >= MAX_OBJECT_SIZE {
            return self.fail(span, Semantic::TooLarge { what: "structure", limit: MAX_OBJECT_SIZE });
        } else if fields.iter().all(|field| field.name == Symbol::EMPTY && field.bit_width.is_some()) {
            self.warn(span, Semantic::EmptyRecord);
        }
        repeats.map_or(Ok(ty), |earlier| self.check_repeated_tag(ty, earlier, self.types().compatible(ty, earlier)))
    }

    /// GNU `transparent_union`, which needs members that are all passed alike.
    pub(super) fn make_transparent(&mut self, ty: Type, span: Span) {
        let types = self.types();
        let is_uniform = |id: &RecordId| {
            let first =
                types.fields(*id).first().filter(|first| !types.is_float(first.ty) && !types.is_vector(first.ty));
            first.is_some_and(|first| {
                types.fields(*id).iter().all(|field| types.size_of(field.ty) == types.size_of(first.ty))
            })
        };
        match types.record(ty).filter(|&id| types[id].is_union()).filter(is_uniform) {
            Some(id) => self.unit.types[id].is_transparent = true,
            None => self.warn(span, Semantic::IgnoredAttribute { name: "transparent_union".to_owned() }),
        }
    }

    fn members(&mut self, record: RecordId, members: &'a [ast::Member<'a>]) -> Vec<MemberRequest> {
        let mut fields = Vec::with_capacity(members.len());
        for member in members {
            match *member {
                ast::Member::Error => _ = self.file.damaged_records.insert(record),
                ast::Member::StaticAssert(assertion) => _ = self.static_assertion(assertion),
                ast::Member::Pragma(pragma) => self.pragma(pragma),
                ast::Member::Fields { specifiers, declarators: [] } => fields.extend(self.anonymous_member(specifiers)),
                ast::Member::Fields { specifiers, declarators } => {
                    let base = self.specified_type(specifiers, declarators[0].declarator);
                    for declarator in declarators {
                        fields.push(self.field(base, specifiers, declarator));
                    }
                }
            }
        }
        fields
    }

    /// 6.7.2.1p13.
    fn anonymous_member(&mut self, specifiers: &'a ast::Specifiers<'a>) -> Option<MemberRequest> {
        let declarator = &*self.arena.alloc(ast::Declarator { span: specifiers.span, ..ast::Declarator::default() });
        self.refuse_leading_attributes(specifiers);
        if !matches!(specifiers.ty, ast::TypeSpecifier::Record(ast::RecordSpecifier { tag: None, .. })) {
            if !self.specified_type(specifiers, declarator).is_error() {
                self.warn(specifiers.span, Semantic::DeclaresNothing);
            }
            return None;
        } else if !self.is_at_least(Standard::C11) {
            self.warn(specifiers.span, Semantic::AnonymousRecord);
        }
        let base = self.specified_type(specifiers, declarator);
        let base = self.types().without_atomic(base);
        Some(self.field(base, specifiers, &ast::FieldDeclarator { declarator, bit_width: None }))
    }

    /// A member that is wrong keeps its name, with the error type.
    #[inline(always)]
    fn field(
        &mut self,
        base: Type,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &ast::FieldDeclarator<'a>,
    ) -> MemberRequest {
        let declarator = syntax.declarator;
        let name = declarator.name.unwrap_or(ast::Name { symbol: Symbol::EMPTY, span: declarator.span });
        let ty = self.declared_type(base, specifiers, declarator, Place::Fixed);
        let item = self.item(name, ty, specifiers, declarator, Subject::MEMBER);
        self.note_deprecation(name, item.requests);
        if item.requests.has(Flags::NONSTRING) {
            self.file.nonstring_members.insert(name.span);
        }
        let bit_width = self
            .check_member_type(specifiers, item.ty, name)
            .and_then(|()| syntax.bit_width.map(|width| self.bit_width(width, item.ty, name, specifiers)).transpose());
        MemberRequest {
            name: name.symbol,
            span: name.span,
            ty: if bit_width.is_ok() { item.ty } else { Type::ERROR },
            bit_width: bit_width.unwrap_or(None),
            align: item.requests.attributes().align,
            is_packed: item.requests.has(Flags::PACKED),
        }
    }

    /// 6.7.2.1p3, p9.
    fn check_member_type(&mut self, specifiers: &ast::Specifiers, ty: Type, name: ast::Name) -> Checked<()> {
        match self.types() {
            _ if matches!(specifiers.ty, ast::TypeSpecifier::Inferred) => self.fail(name.span, Semantic::CannotInfer),
            _ if ty.is_error() => Err(Reported),
            types if types.is_function(ty) => {
                self.fail(name.span, Semantic::FunctionMember { name: self.text(name.symbol) })
            }
            types if types.is_variably_modified(ty) => {
                self.fail(name.span, Semantic::VariablyModified { what: "member" })
            }
            types if types.is_array(ty) => Ok(()),
            _ => self.require_complete(ty, name.span, |ty| Semantic::IncompleteMember { ty }),
        }
    }

    /// 6.7.2.1p4-5.
    fn bit_width(
        &mut self,
        width: &'a ast::Expr<'a>,
        ty: Type,
        name: ast::Name,
        specifiers: &ast::Specifiers,
    ) -> Checked<u8> {
        let Some(format) = self.types().integer(ty) else {
            return self.fail(name.span, Semantic::BitFieldType { ty: self.show(ty) });
        };
        match self.integer_constant(width)?.0 {
            _ if !specifiers.alignments.is_empty() => self.fail(specifiers.span, Semantic::MisplacedAlignas),
            width @ ..0 => self.fail(name.span, Semantic::NegativeBitWidth { width }),
            0 if name.symbol != Symbol::EMPTY => {
                self.fail(name.span, Semantic::NamedZeroWidth { name: self.text(name.symbol) })
            }
            width if width > format.bits.into() => {
                self.fail(name.span, Semantic::BitFieldTooWide { width, limit: format.bits })
            }
            width => Ok(width as u8),
        }
    }

    /// 6.7.2.1p18. GNU C also allows a flexible array in a union, or with no other member.
    fn check_flexible_arrays(&mut self, record: RecordId, fields: &mut [MemberRequest]) {
        let (count, is_union) = (fields.len(), self.types()[record].is_union());
        for (index, field) in fields.iter_mut().enumerate() {
            let (types, is_last) = (self.types(), index + 1 == count || is_union);
            if types.array_length(field.ty) == Some(Length::Unknown) {
                if !is_last {
                    self.report(field.span, Semantic::FlexibleArrayNotLast { name: self.text(field.name) });
                    field.ty = Type::ERROR;
                } else if is_union || count == 1 {
                    self.warn(field.span, Semantic::LoneFlexibleArray);
                }
            } else if !is_union && types.record(field.ty).is_some_and(|inner| types[inner].has_flexible_array) {
                let ty = self.show(field.ty);
                self.warn(
                    field.span,
                    if is_last { Semantic::NestedFlexibleArray { ty } } else { Semantic::VariableSizedMember { ty } },
                );
            }
        }
    }

    /// Enters the names of a record's members, and of those of its anonymous members, in its name space.
    fn index_members(&mut self, record: RecordId) {
        for id in self.types()[record].field_ids() {
            let field = self.types()[id];
            match self.anonymous_record(id) {
                Some(inner) => {
                    self.member_names(inner).into_iter().for_each(|(name, span)| self.index_member(name, span, id))
                }
                None if field.name != Symbol::EMPTY => self.index_member(field.name, field.span, id),
                None if field.ty.is_error() => _ = self.file.damaged_records.insert(record),
                None => {}
            }
        }
    }

    #[inline]
    fn index_member(&mut self, name: Symbol, span: Span, id: FieldId) {
        if let Err(first) = self.file.members.add(&self.unit.types, name, id)
            && first != id
        {
            _ = self.conflict::<()>(
                span,
                Semantic::DuplicateMember { name: self.text(name) },
                self.types()[first].span,
                "declaration",
            );
        }
    }
}
