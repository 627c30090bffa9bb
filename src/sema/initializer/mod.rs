//! Initialisers (C11 6.7.9).
//!
//! `list` reads braces into a log of edits, following designators and elided braces, and `resolve` turns that log
//! into the sorted, disjoint parts of the typed tree. `in_order` is a short cut for the commonest lists, and `table`
//! and `long_array` for the longest. This file has the cases without braces.

mod in_order;
mod list;
mod long_array;
mod resolve;
mod table;

pub(super) use resolve::Edit;

use super::Flags;
use super::checker::{Checked, Checker, Reported};
use super::expressions::{Purpose, Typed};
use super::tree::{Expr, ExprFlags, ExprKind, Initializer};
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::source::{Span, Symbol};
use crate::types::{Length, Type};

impl Initializer<'_> {
    /// What its expressions pass on to a compound literal.
    pub(super) fn inherited(&self) -> ExprFlags {
        match *self {
            Initializer::Expr(expr) => expr.inherited(),
            Initializer::Elements(runs) => runs.iter().map(|run| run.value.inherited()).collect(),
            Initializer::Fields(fields) => fields.iter().map(|field| field.1.inherited()).collect(),
            Initializer::Update(whole, parts) => whole.inherited() | parts.inherited(),
            Initializer::Zero | Initializer::String(_) | Initializer::Bytes(_) => ExprFlags::empty(),
        }
    }
}

impl<'a> Checker<'_, 'a> {
    /// The initialiser of a whole object, and the object's type with any unknown length filled in (6.7.9p22).
    /// GNU C lets an object that `is_static` grow to hold the elements of a flexible array member.
    pub fn initializer(
        &mut self,
        syntax: ast::Initializer<'a>,
        ty: Type,
        is_static: bool,
    ) -> Checked<(Initializer<'a>, Type)> {
        let (initializer, span) = match syntax {
            ast::Initializer::List(list)
                if list.elements.is_empty()
                    && self.types().is_variable_length_array(ty)
                    && !self.types().is_incomplete(ty) =>
            {
                return Ok((Initializer::Elements(&[]), ty));
            }
            ast::Initializer::List(&ast::InitializerList { span, .. })
            | ast::Initializer::Expr(&ast::Expr { span, .. })
                if self.types().is_variable_length_array(ty) =>
            {
                return self.fail(span, Semantic::VariableSizedInitialized);
            }
            ast::Initializer::List(list) => (self.braced(ty, list, is_static)?, list.span),
            ast::Initializer::Expr(expr) => {
                if !self.types().is_array(ty) {
                    let value = self.operand(expr)?;
                    return Ok((Initializer::Expr(self.whole_value(value, ty)?), ty));
                }
                let value = self.expression(expr)?;
                let initializer = self.whole_array(value, ty)?;
                // A compound literal has its own length, even if that was left to its list.
                if !matches!(value.kind, ExprKind::String(_)) {
                    return Ok((initializer, self.unit.types.composite(ty, value.ty.unqualified())));
                }
                (initializer, expr.span)
            }
        };
        Ok((initializer, self.completed(ty, &initializer, span)?))
    }

    fn completed(&mut self, ty: Type, initializer: &Initializer, span: Span) -> Checked<Type> {
        let types = self.types();
        let (Some(Length::Unknown), Some(element)) = (types.array_length(ty), types.element(ty)) else { return Ok(ty) };
        let length = match *initializer {
            Initializer::String(id) => types.array_length(self.unit.strings[id].ty),
            Initializer::Bytes(bytes) => {
                types.size_of(element).map(|stride| Length::Fixed(bytes.len() as u64 / stride))
            }
            Initializer::Elements(runs) => runs.last().map(|run| Length::Fixed(run.start + run.count)),
            _ => None,
        };
        self.array_type(element, length.unwrap_or(Length::Fixed(0)), span)
    }

    /// 6.7.9p11, p13: an rvalue is converted as if by assignment.
    #[inline(always)]
    fn whole_value(&mut self, value: &'a Expr<'a>, ty: Type) -> Typed<'a> {
        let converted = self.assign(value, ty, Purpose::Initializing)?;
        if self.initializing.contains(Flags::CONSTEXPR) {
            self.check_constexpr_value(converted, value)?;
        }
        Ok(converted)
    }

    /// An array without braces takes a string literal or, in GNU C, a compound literal.
    fn whole_array(&mut self, value: &'a Expr<'a>, ty: Type) -> Checked<Initializer<'a>> {
        let is_compatible = self.types().compatible_unqualified(value.ty, ty);
        match value.kind {
            ExprKind::String(_) => {
                let string = self.string_for(value, ty)?;
                string.map_or_else(|| self.fail(value.span, Semantic::ArrayInitializer { hint: "" }), Ok)
            }
            ExprKind::CompoundLiteral(&inner) if is_compatible => Ok(inner),
            ExprKind::Global(id)
                if is_compatible && self.unit[id].name == Symbol::EMPTY && self.scopes.is_file_scope() =>
            {
                Ok(Initializer::Expr(value))
            }
            _ => {
                let holds_text = self.types().element(ty).is_some_and(|element| self.types().is_character(element));
                self.fail(
                    value.span,
                    Semantic::ArrayInitializer { hint: if holds_text { " or string literal" } else { "" } },
                )
            }
        }
    }

    /// 6.7.9p14-15. `None` if `value` is not a string that fills an array of this type.
    fn string_for(&mut self, value: &Expr, array: Type) -> Checked<Option<Initializer<'a>>> {
        let types = self.types();
        let (ExprKind::String(id), Some(length)) = (value.kind, types.array_length(array)) else { return Ok(None) };
        let (element, unit) = (types.element(array).ok_or(Reported)?, types.element(value.ty).ok_or(Reported)?);
        if !(types.is_character(element) && types.is_character(unit) || types.compatible_unqualified(element, unit)) {
            return Ok(None);
        }
        let units = self.unit.strings.bytes(id).len() as u64 / types.size_of(unit).ok_or(Reported)?;
        if matches!(length, Length::Fixed(length) if units > length) {
            self.warn(value.span, Semantic::StringTooLong);
        } else if length == Length::Fixed(units)
            && self.unit.strings.bytes(id).last().is_some_and(|&last| last != 0)
            && !self.initializing.contains(Flags::NONSTRING)
        {
            self.warn(value.span, Semantic::UnterminatedString);
        }
        Ok(Some(Initializer::String(id)))
    }
}
