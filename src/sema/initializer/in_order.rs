//! The short cut for most lists: those with no designator, and with braces around every aggregate. Element `n` is
//! then the whole of part `n`, so there are no edits to log and resolve.

use crate::ast::{self, Element};
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::Namespace;
use crate::sema::tree::{Initializer, Run};
use crate::types::{Class, FieldId, Length, Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    /// Whether `list` gives the leading parts of an object of type `ty`, one element for each.
    #[inline]
    pub(super) fn is_in_order(&self, ty: Type, list: &ast::InitializerList) -> bool {
        let (types, elements) = (self.types(), list.elements);
        let is_whole = |element: &Element, part: Type| match (element, part.class()) {
            (Element::List(_), Class::Record) => true,
            (Element::List(_), Class::Array) => types.array_length(part) != Some(Length::Unknown),
            (Element::Number(..) | Element::Expr(_), _) => types.is_scalar(part),
            _ => false,
        };
        match (types.kind(ty), elements) {
            _ if elements.len() as u64 > self.part_count(ty) => false,
            (TypeKind::Record(id), [_, ..]) if !types[id].is_union() => {
                elements.iter().zip(types.fields(id)).all(|(it, field)| !field.is_padding() && is_whole(it, field.ty))
            }
            // A string in braces may be the whole array.
            (TypeKind::Array { element, .. }, [Element::Expr(first), ..])
                if types.is_real(element) && self.may_be_string(first) =>
            {
                false
            }
            (TypeKind::Array { element, .. }, [_, ..]) => elements.iter().all(|it| is_whole(it, element)),
            _ => false,
        }
    }

    fn may_be_string(&self, expr: &ast::Expr) -> bool {
        use ast::ExprKind::*;
        match expr.kind {
            // `__func__` is a string, and has no binding.
            Identifier(name) => self.scopes.entity(name, Namespace::Ordinary).is_none(),
            Parenthesized(inner) | Unary { operator: ast::UnaryOperator::Extension, operand: inner, .. } => {
                self.may_be_string(inner)
            }
            _ => matches!(expr.kind, String(_) | Generic(_) | Call(_)),
        }
    }

    #[inline]
    pub(super) fn in_order(&mut self, ty: Type, list: &'a ast::InitializerList<'a>) -> Checked<Initializer<'a>> {
        let (arena, mut status) = (self.arena, Ok(()));
        let Some(record) = self.types().record(ty) else {
            let part = self.part_type(ty, 0);
            let runs = arena.alloc_slice_fill_iter(list.elements.iter().enumerate().map(|(start, element)| Run {
                start: start as u64,
                count: 1,
                value: self.whole_part(part, element, &mut status),
            }));
            return status.and(Ok(Initializer::Elements(runs)));
        };
        let (first, outer) = (self.types()[record].first_field, self.initializing);
        let fields = arena.alloc_slice_fill_iter(list.elements.iter().enumerate().map(|(index, element)| {
            let id = FieldId(first.0 + index as u32);
            self.initializing = outer | self.flags_of_member(id);
            (id, self.whole_part(self.types()[id].ty, element, &mut status))
        }));
        self.initializing = outer;
        if fields.len() < self.types()[record].field_count as usize {
            self.warn_of_missing_member(ty, fields.len() as u64, list);
        }
        status.and(Ok(Initializer::Fields(fields)))
    }

    /// A part that is wrong is zero, and spoils `status`.
    #[inline(always)]
    fn whole_part(&mut self, ty: Type, element: &Element<'a>, status: &mut Checked<()>) -> Initializer<'a> {
        let part = match *element {
            Element::Number(spelling, span) => {
                self.number(spelling, span).and_then(|value| self.whole_value(value, ty)).map(Initializer::Expr)
            }
            Element::Expr(expr) => {
                self.operand(expr).and_then(|value| self.whole_value(value, ty)).map(Initializer::Expr)
            }
            Element::List(list) => self.braced(ty, list, false),
            Element::Designated(_) => Err(Reported),
        };
        part.unwrap_or_else(|reported| {
            *status = Err(reported);
            Initializer::Zero
        })
    }
}
