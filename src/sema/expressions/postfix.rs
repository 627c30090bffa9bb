//! Subscripts (C11 6.5.2.1), members (6.5.2.3) and compound literals (6.5.2.5).

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::diagnostics::suggest;
use crate::sema::checker::{Checked, Checker, Reported, caret};
use crate::sema::tree::{Expr, ExprFlags, ExprKind};
use crate::sema::{DefinitionState, Flags, Global, Linkage};
use crate::source::{Span, Symbol};
use crate::types::{FieldId, Qualifiers, RecordId, Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn subscript(&mut self, first: &'a ast::Expr<'a>, second: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let (first, second) = (self.expression(first), self.operand(second));
        let (first, second) = (first?, second?);
        let first = if self.types().is_vector(first.ty) { first } else { self.subscripted(first)? };
        let is_swapped = self.types().is_pointer(second.ty) && !self.types().is_pointer(first.ty);
        let (base, index) = if is_swapped { (second, first) } else { (first, second) };
        let (ty, category) = match self.types().kind(base.ty) {
            TypeKind::Pointer(pointee) => (pointee, self.category_of_pointee(pointee)),
            TypeKind::Vector { element, .. } => {
                (element.with(base.ty.qualifiers()), base.flags.get() & ExprFlags::LVALUE)
            }
            _ => return self.fail_at(base.span.after(), base, Semantic::NotSubscriptable),
        };
        if !self.types().is_integer(index.ty) {
            return self.fail(index.span, Semantic::SubscriptNotInteger);
        } else if self.types().is_function(ty) {
            return self.fail(base.span, Semantic::SubscriptOfFunction { ty: self.show(ty) });
        }
        self.require_stride(ty, base.span)?;
        Ok(self.node(
            ExprKind::Subscript { base, index, is_swapped },
            ty,
            span,
            base.inherited() | index.inherited() | category,
        ))
    }

    /// A subscripted array decays without its address escaping.
    fn subscripted(&mut self, array: &'a Expr<'a>) -> Typed<'a> {
        let ExprKind::Local(id) = array.kind else { return self.rvalue(array) };
        let flags = self.unit[id].flags;
        let pointer = self.rvalue(array);
        self.unit[id].flags = flags;
        pointer
    }

    #[inline(never)]
    pub(super) fn member(&mut self, syntax: &ast::MemberAccess<'a>, span: Span) -> Typed<'a> {
        let base = if syntax.is_arrow { self.operand(syntax.base)? } else { self.expression(syntax.base)? };
        let ast::MemberAccess { is_arrow, operator_at, .. } = *syntax;
        let name = ast::Name { symbol: syntax.name, span: Span { start: syntax.name_at, end: span.end } };
        let whole = if is_arrow { self.types().pointee(base.ty).unwrap_or(Type::VOID) } else { base.ty };
        let Some(record) = self.types().record(whole) else {
            return self.refuse_member_base(base, is_arrow, operator_at);
        };
        // An incomplete record has no members.
        let Some(mut field) = self.file.members.find(&self.unit.types, record, name.symbol) else {
            self.require_complete(whole, caret(operator_at), |ty| Semantic::IncompleteDefinition { ty })?;
            return self.no_such_member(record, name);
        };
        let mut member = self.member_node(base, field, is_arrow, whole.qualifiers(), name.span.start, span);
        // 6.7.2.1p13: the member of an anonymous record is reached through that record.
        while let Some(inner) = self.anonymous_record(field) {
            field = self.find_member(inner, name)?;
            member = self.member_node(member, field, false, member.ty.qualifiers(), name.span.start, span);
        }
        self.check_deprecated(name, |this| this.types()[field].span);
        if member.ty.is_error() { Err(Reported) } else { Ok(member) }
    }

    #[inline(always)]
    fn member_node(
        &self,
        base: &'a Expr<'a>,
        field: FieldId,
        is_arrow: bool,
        qualifiers: Qualifiers,
        at: u32,
        span: Span,
    ) -> &'a Expr<'a> {
        let (ty, kind) = (self.types()[field].ty, ExprKind::Member { base, field, is_arrow, at });
        if is_arrow || base.is_lvalue() {
            return self.node(kind, ty.with(qualifiers), span, base.inherited() | ExprFlags::LVALUE);
        }
        let ty = if self.types().is_array(ty) { ty } else { ty.unqualified() };
        self.node(kind, ty, span, base.inherited() | ExprFlags::HAS_TEMPORARY)
    }

    #[inline(always)]
    pub(in crate::sema) fn anonymous_record(&self, field: FieldId) -> Option<RecordId> {
        let field = &self.types()[field];
        if field.is_anonymous() { self.types().record(field.ty) } else { None }
    }

    /// The member called `name`, or the anonymous member that contains it.
    #[inline(never)]
    pub(in crate::sema) fn find_member(&mut self, record: RecordId, name: ast::Name) -> Checked<FieldId> {
        match self.file.members.find(&self.unit.types, record, name.symbol) {
            Some(field) => Ok(field),
            None => self.no_such_member(record, name),
        }
    }

    #[cold]
    fn no_such_member<T>(&mut self, record: RecordId, name: ast::Name) -> Checked<T> {
        if self.file.damaged_records.contains(&record) {
            return Err(Reported);
        }
        let members = if self.diagnostics.is_flooded() { Vec::new() } else { self.member_names(record) };
        let text = self.text(name.symbol);
        let meant = suggest::closest(&text, members.iter().map(|member| self.text(member.0)));
        let hint = meant.as_ref().map_or(String::new(), |meant| format!("; did you mean '{meant}'?"));
        let kind = Semantic::NoSuchMember { name: text, ty: self.show(self.types()[record].ty), hint };
        self.report(name.span, kind).fixes.extend(meant.map(|meant| (name.span, meant)));
        Err(Reported)
    }

    /// The names of a record's members, those of its anonymous members included.
    pub(in crate::sema) fn member_names(&self, record: RecordId) -> Vec<(Symbol, Span)> {
        let mut names = Vec::new();
        for id in self.types()[record].field_ids() {
            let field = &self.types()[id];
            match self.anonymous_record(id) {
                Some(inner) => names.extend(self.member_names(inner)),
                None if field.name != Symbol::EMPTY => names.push((field.name, field.span)),
                None => {}
            }
        }
        names
    }

    #[cold]
    fn refuse_member_base(&mut self, base: &Expr, is_arrow: bool, at: u32) -> Typed<'a> {
        let (types, ty) = (self.types(), self.show(base.ty));
        let operator = Span { start: at, end: at + if is_arrow { 2 } else { 1 } };
        let (kind, fix) = match types.pointee(base.ty) {
            Some(pointee) if !is_arrow && types.is_record(pointee) => (Semantic::DotOnPointer { ty }, Some("->")),
            Some(pointee) if is_arrow => (Semantic::MemberOfNonRecord { ty: self.show(pointee) }, None),
            None if is_arrow && types.is_record(base.ty) => {
                (Semantic::ArrowOnNonPointer { ty, hint: "; did you mean to use '.'?" }, Some("."))
            }
            None if is_arrow => (Semantic::ArrowOnNonPointer { ty, hint: "" }, None),
            _ => (Semantic::MemberOfNonRecord { ty }, None),
        };
        self.report(operator, kind).label(base.span, "").fixes.extend(fix.map(|fix| (operator, fix.to_owned())));
        Err(Reported)
    }

    pub(super) fn compound_literal(
        &mut self,
        name: &'a ast::TypeName<'a>,
        list: &'a ast::InitializerList<'a>,
        span: Span,
    ) -> Typed<'a> {
        let mut ty = self.type_name(name)?;
        let specifiers = name.specifiers;
        if specifiers.flags.contains(ast::SpecifierFlags::CONSTEXPR) {
            ty = ty.with(Qualifiers::CONST);
        }
        if self.types().is_variable_length_array(ty) {
            return self.fail(span, Semantic::VariableLengthLiteral);
        } else if self.types().is_function(ty) {
            return self.fail(span, Semantic::IllegalInitializer);
        } else if !self.types().is_array(ty) {
            self.require_complete(ty, span, |ty| Semantic::IncompleteVariable { ty })?;
        }
        let is_automatic = self.body.function.is_some() && specifiers.storage != Some(ast::StorageClass::Static);
        let (initializer, ty) = self.initializer(ast::Initializer::List(list), ty, false)?;
        if is_automatic {
            let flags = initializer.inherited() | ExprFlags::LVALUE;
            return Ok(self.node(ExprKind::CompoundLiteral(self.arena.alloc(initializer)), ty, span, flags));
        }
        let mut global = Global::new(Symbol::EMPTY, span, ty, Linkage::None, Flags::REFERENCED | Flags::USED);
        global.flags.set(Flags::THREAD_LOCAL, specifiers.flags.contains(ast::SpecifierFlags::THREAD_LOCAL));
        (global.value, global.state) =
            (Some(self.constant_initializer(ty, &initializer, span)?), DefinitionState::Defined);
        let id = self.unit.add_global(global);
        Ok(self.node(ExprKind::Global(id), ty, span, ExprFlags::LVALUE))
    }
}
