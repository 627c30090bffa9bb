//! Identifiers, parentheses and generic selections (C11 6.5.1).

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::diagnostics::suggest;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::{Entity, Namespace};
use crate::sema::tree::{Expr, ExprFlags, ExprKind};
use crate::sema::{Flags, GlobalId, Linkage, LocalId};
use crate::source::{Span, Symbol};
use crate::types::{Length, Qualifiers, Type};

/// Each suggestion reads every visible name, so a file with thousands of mistakes gets only the first few.
const MAX_SUGGESTIONS: u32 = 50;

impl<'a> Checker<'_, 'a> {
    /// Most names are those of ordinary local variables.
    #[inline(always)]
    pub(super) fn identifier(&mut self, name: Symbol, span: Span) -> Typed<'a> {
        match self.scopes.entity(name, Namespace::Ordinary) {
            Some(Entity::Local(id)) if !self.unit[id].is(Flags::RETIRED) => self.local(id, span),
            Some(Entity::Global(id, ty)) => self.global(id, ty, span),
            _ => self.other_identifier(name, span),
        }
    }

    #[inline(never)]
    fn other_identifier(&mut self, name: Symbol, span: Span) -> Typed<'a> {
        let Some(binding) = self.scopes.lookup(name, Namespace::Ordinary) else { return self.undeclared(name, span) };
        match binding.entity {
            Entity::Global(id, ty) => self.global(id, ty, span),
            Entity::Local(id) => {
                self.report_retired(name, binding.span, None, span, self.unit[id].is(Flags::UNAVAILABLE));
                self.local(id, span)
            }
            Entity::Enumerator(id) => {
                self.check_deprecated(ast::Name { symbol: name, span }, |_| binding.span);
                Ok(self.leaf(ExprKind::Enumerator(id), self.types()[id].ty, span))
            }
            Entity::Typedef(ty) if !ty.is_error() => {
                self.fail(span, Semantic::TypeAsExpression { name: self.text(name) })
            }
            _ => Err(Reported),
        }
    }

    #[inline(always)]
    fn local(&mut self, id: LocalId, span: Span) -> Typed<'a> {
        let local = &mut self.unit[id];
        local.mentions += 1;
        match local.ty {
            ty if ty.is_error() => Err(Reported),
            ty => Ok(self.node(ExprKind::Local(id), ty, span, ExprFlags::LVALUE)),
        }
    }

    #[inline(never)]
    pub(super) fn parenthesized(&mut self, inner: &'a ast::Expr<'a>) -> Typed<'a> {
        self.expression(inner).inspect(|inner| inner.flags.set(inner.flags.get() | ExprFlags::PARENTHESIZED))
    }

    /// A use of a function or of an object of static storage duration, which has type `ty` here.
    #[inline(never)]
    pub(in crate::sema) fn global(&mut self, id: GlobalId, mut ty: Type, span: Span) -> Typed<'a> {
        if self.unit[id].flags & (Flags::FUNCTION | Flags::REFERENCED) == Flags::FUNCTION {
            self.recognize_library_function(id);
        }
        self.unit[id].flags |= if self.is_unevaluated { Flags::REFERENCED } else { Flags::REFERENCED | Flags::USED };
        let global = &self.unit[id];
        if global.is(Flags::LIBRARY) {
            ty = global.ty;
        }
        if global.is(Flags::RETIRED) || self.body.is_external_inline {
            self.check_unusual_use(id, span);
        }
        let flags =
            if self.unit[id].is(Flags::FUNCTION) || ty == Type::VOID { ExprFlags::empty() } else { ExprFlags::LVALUE };
        if ty.is_error() { Err(Reported) } else { Ok(self.node(ExprKind::Global(id), ty, span, flags)) }
    }

    #[cold]
    fn check_unusual_use(&mut self, id: GlobalId, span: Span) {
        let global = &self.unit[id];
        let (name, declaration, flags, message) = (global.name, global.span, global.flags, global.attributes().message);
        // 6.7.4p3: the inline definitions in other files would each see another object.
        if self.body.is_external_inline && global.linkage == Linkage::Internal && !global.is(Flags::INLINE) {
            let what = if global.is(Flags::FUNCTION) { "function" } else { "variable" };
            self.warn(span, Semantic::StaticInInline { what, name: self.text(name) });
        }
        if flags.intersects(Flags::RETIRED) {
            self.report_retired(name, declaration, message, span, flags.contains(Flags::UNAVAILABLE));
        }
    }

    #[cold]
    fn undeclared(&mut self, name: Symbol, span: Span) -> Typed<'a> {
        match self.spellings.bytes(name) {
            b"__func__" | b"__FUNCTION__" => return Ok(self.function_name(name, span, false)),
            b"__PRETTY_FUNCTION__" => return Ok(self.function_name(name, span, true)),
            text if text.starts_with(b"__builtin_") && crate::sema::has_builtin(text, self.types().target) => {
                return self.fail(span, Semantic::BuiltinNotCalled);
            }
            _ => {}
        }
        if let Some(id) = self.declare_library_function(name, span) {
            return self.global(id, self.unit[id].ty, span);
        }
        let text = self.text(name);
        let header = suggest::header_declaring(&text);
        let meant =
            self.similar_name(name, |entity| !matches!(entity, Entity::Typedef(_))).filter(|_| header.is_none());
        let hint = meant.as_ref().map_or(String::new(), |(meant, _)| format!("; did you mean '{meant}'?"));
        let diagnostic = self.report(span, Semantic::UndeclaredIdentifier { name: text.clone(), hint });
        match meant {
            Some((meant, declaration)) => {
                _ = diagnostic.note(declaration, format!("'{meant}' declared here")).fix(span, meant)
            }
            None => _ = diagnostic.suggest_header(&text),
        }
        Err(Reported)
    }

    /// The visible name that `name` may be a misspelling of, and where it is declared.
    pub(super) fn similar_name(&mut self, name: Symbol, suits: impl Fn(Entity) -> bool) -> Option<(String, Span)> {
        self.file.suggestions += 1;
        if self.file.suggestions > MAX_SUGGESTIONS {
            return None;
        }
        let is_ordinary = |entity| !matches!(entity, Entity::Tag(_) | Entity::Label(_) | Entity::Invalid);
        let candidates =
            || self.scopes.visible().filter(|binding| is_ordinary(binding.entity) && suits(binding.entity));
        let meant = suggest::closest(&self.text(name), candidates().map(|binding| self.spellings.text(binding.name)))?;
        let binding = candidates().find(|binding| self.spellings.text(binding.name) == meant)?;
        Some((meant.into_owned(), binding.span))
    }

    /// 6.4.2.2: the name of the enclosing function or, for `__PRETTY_FUNCTION__`, its whole declaration.
    fn function_name(&mut self, identifier: Symbol, span: Span, is_pretty: bool) -> &'a Expr<'a> {
        let text = match self.body.function.map(|id| &self.unit[id]) {
            Some(function) if is_pretty => {
                self.types().declaration(function.ty, &self.text(function.name), self.spellings)
            }
            Some(function) => self.text(function.name),
            None => {
                self.report(span, Semantic::PredefinedOutsideFunction);
                if is_pretty { "top level" } else { "" }.to_owned()
            }
        };
        let character = Type::CHAR.with(Qualifiers::CONST);
        let ty = self.unit.types.array_of(character, Length::Fixed(text.len() as u64 + 1));
        let id = self.unit.strings.add(text.as_bytes(), ty, span);
        self.unit.strings[id].predefined = self.body.function.map(|function| (identifier, function));
        self.node(ExprKind::String(id), ty, span, ExprFlags::LVALUE)
    }

    /// 6.5.1.1: the selected expression takes the place of the whole.
    pub(super) fn generic_selection(&mut self, generic: &'a ast::Generic<'a>) -> Typed<'a> {
        let (controlling, span) = match generic.controlling {
            ast::ExprOrType::Expr(expr) => {
                (self.unevaluated(|this| this.operand(expr)).map(|value| value.ty), expr.span)
            }
            ast::ExprOrType::Type(name) => (self.unevaluated_type(name), name.span),
        };
        let selected = self.select_association(controlling, span, generic.associations);
        let mut result = Err(Reported);
        for (index, association) in generic.associations.iter().enumerate() {
            if selected.is_ok_and(|selected| selected == index) {
                result = self.expression(association.value);
            } else {
                _ = self.unevaluated(|this| this.expression(association.value));
            }
        }
        result
    }

    fn select_association(
        &mut self,
        controlling: Checked<Type>,
        span: Span,
        associations: &'a [ast::Association<'a>],
    ) -> Checked<usize> {
        let mut seen: Vec<(Type, Span, usize)> = Vec::new();
        let mut status = Ok(());
        for (index, association) in associations.iter().enumerate() {
            let Some(name) = association.ty else { continue };
            match self.association_type(name, &seen) {
                Ok(ty) => seen.push((ty, name.span, index)),
                Err(Reported) => status = Err(Reported),
            }
        }
        let controlling = status.and(controlling)?;
        let matching = seen.iter().find(|association| self.types().compatible(association.0, controlling));
        match matching.map(|association| association.2).or(associations.iter().position(|it| it.ty.is_none())) {
            Some(index) => Ok(index),
            None => self.fail(span, Semantic::GenericNoMatch { ty: self.show(controlling) }),
        }
    }

    fn association_type(&mut self, name: &'a ast::TypeName<'a>, seen: &[(Type, Span, usize)]) -> Checked<Type> {
        let ty = self.unevaluated_type(name)?;
        if self.types().is_variably_modified(ty) {
            return self
                .fail(name.span, Semantic::GenericBadType { ty: self.show(ty), why: "is a variably modified type" });
        } else if self.types().is_function(ty) {
            return self.fail(name.span, Semantic::GenericBadType { ty: self.show(ty), why: "not an object type" });
        }
        match seen.iter().find(|earlier| self.types().compatible(earlier.0, ty)) {
            Some(&(earlier, place, _)) => {
                let kind = Semantic::GenericDuplicate { ty: self.show(ty), earlier: self.show(earlier) };
                self.conflict(name.span, kind, place, "association")
            }
            None => Ok(ty),
        }
    }
}
