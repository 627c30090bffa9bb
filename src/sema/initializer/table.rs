//! The short cut for generated tables: a long array of plain integer constants goes straight to bytes, with no node
//! for each element.

use crate::ast::{self, Element};
use crate::diagnostics::Diagnostics;
use crate::lexer::literal::{self, Number};
use crate::sema::Flags;
use crate::sema::checker::Checker;
use crate::sema::tree::Initializer;
use crate::source::{Span, Symbol};
use crate::types::{IntegerFormat, IntegerKind, Type, TypeKind};

/// Shorter lists gain nothing.
const MIN_ELEMENTS: usize = 64;

impl<'a> Checker<'_, 'a> {
    /// `None` if anything in the list needs the general path, be it only for a warning.
    #[inline]
    pub(super) fn table_of_numbers(&self, array: Type, list: &ast::InitializerList) -> Option<Initializer<'a>> {
        if list.elements.len() < MIN_ELEMENTS || self.initializing.contains(Flags::CONSTEXPR) {
            return None;
        }
        let types = self.types();
        let element = types
            .element(array)
            .filter(|_| types.is_array(array) && list.elements.len() as u64 <= self.part_count(array))?;
        let format = types.integer(element).filter(|format| format.bits <= 64)?;
        if !matches!(types.kind(element), TypeKind::Integer(kind) if kind != IntegerKind::Bool) {
            return None;
        }
        let (stride, mut remarks) = (usize::from(format.bits / 8), Diagnostics::default());
        let mut bytes = bumpalo::collections::Vec::with_capacity_in(list.elements.len() * stride, self.arena);
        for element in list.elements {
            let value = self
                .plain_integer(element, &mut remarks)
                .filter(|&value| IntegerFormat { signed: value < 0, ..format }.holds(value))?;
            bytes.extend_from_slice_copy(&value.to_le_bytes()[..stride]);
        }
        remarks.into_vec().is_empty().then(|| Initializer::Bytes(bytes.into_bump_slice()))
    }

    /// An integer constant, or the negation of one whose type is certainly signed.
    #[inline]
    fn plain_integer(&self, element: &Element, remarks: &mut Diagnostics) -> Option<i128> {
        let mut read = |spelling: Symbol, span: Span| match literal::number(
            self.spellings.bytes(spelling),
            span,
            &self.unit.dialect,
            remarks,
        )? {
            Number::Integer(literal) if !literal.imaginary => Some(literal),
            _ => None,
        };
        match *element {
            Element::Number(spelling, span) => i128::try_from(read(spelling, span)?.value).ok(),
            Element::Expr(&ast::Expr {
                kind: ast::ExprKind::Unary { operator: ast::UnaryOperator::Minus, operand, .. },
                ..
            }) => {
                let ast::ExprKind::Number(spelling) = operand.kind else { return None };
                let literal = read(spelling, operand.span).filter(|literal| !literal.unsigned)?;
                i32::try_from(literal.value).ok().map(|value| -i128::from(value))
            }
            _ => None,
        }
    }
}
