//! The short cut for generated tables: a long array of plain integer constants goes straight to bytes, with no node
//! for each element.

use crate::ast::{self, Element};
use crate::diagnostics::Diagnostics;
use crate::lexer::literal::{self, Number};
use crate::sema::Flags;
use crate::sema::checker::Checker;
use crate::source::{Span, Symbol};
use crate::types::{Class, Type};

/// Shorter lists gain nothing.
const MIN_ELEMENTS: usize = 64;

impl<'a> Checker<'_, 'a> {
    /// The elements in little-endian order. `None` if any needs the general path, be it only for a warning.
    #[inline]
    pub(super) fn table_of_numbers(&mut self, array: Type, list: &ast::InitializerList<'a>) -> Option<&'a [u8]> {
        let (types, count) = (self.types(), list.count());
        if count < MIN_ELEMENTS || !types.is_array(array) || count as u64 > self.part_count(array) {
            return None;
        }
        let element = types.element(array).filter(|it| matches!(it.class(), Class::NarrowInteger | Class::Integer))?;
        let format = types.integer(element).filter(|format| (8..=64).contains(&format.bits))?;
        // Only bytes may be listed with no thought of their sign.
        let largest = u64::MAX >> (64 - format.bits + u8::from(format.signed && format.bits > 8));
        match format.bits {
            _ if self.initializing.contains(Flags::CONSTEXPR) => None,
            8 => self.table::<1>(list, largest),
            16 => self.table::<2>(list, largest),
            32 => self.table::<4>(list, largest),
            _ => self.table::<8>(list, largest),
        }
    }

    /// Each element takes `SIZE` bytes.
    fn table<const SIZE: usize>(&mut self, list: &ast::InitializerList<'a>, largest: u64) -> Option<&'a [u8]> {
        let encode = |bits: u64| bits.to_le_bytes().first_chunk().copied();
        let table = self.arena.alloc_slice_fill_copy(list.count(), [0; SIZE]);
        let mut rest = &mut table[..];
        for &run in list.leading_numbers {
            for (slot, number) in rest.split_off_mut(..run.len())?.iter_mut().zip(run) {
                *slot = encode(self.listed_value(number.spelling, largest)?)?;
            }
        }
        for (slot, element) in rest.iter_mut().zip(list.elements) {
            *slot = encode(self.element_bits(element, 1 << (8 * SIZE - 1), largest)?)?;
        }
        Some(table.as_flattened())
    }

    /// An integer constant, or the negation of one whose type is certainly signed.
    #[inline]
    fn element_bits(&mut self, element: &Element, most_negative: u64, largest: u64) -> Option<u64> {
        match *element {
            Element::Number(spelling, _) => self.listed_value(spelling, largest),
            Element::Expr(&ast::Expr {
                kind: ast::ExprKind::Unary { operator: ast::UnaryOperator::Minus, operand, .. },
                ..
            }) => {
                let ast::ExprKind::Number(spelling) = operand.kind else { return None };
                let magnitude = u64::from(self.plain_int(spelling)?);
                (magnitude <= most_negative).then_some(magnitude.wrapping_neg())
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn listed_value(&mut self, spelling: Symbol, largest: u64) -> Option<u64> {
        let value = self.plain_int(spelling).map(u64::from).or_else(|| self.unremarkable_integer(spelling));
        value.filter(|&value| value <= largest)
    }

    /// An integer constant of which there is nothing to report.
    #[inline(never)]
    fn unremarkable_integer(&self, spelling: Symbol) -> Option<u64> {
        let mut remarks = Diagnostics::default();
        match literal::number(self.spellings.bytes(spelling), Span::NONE, &self.unit.dialect, &mut remarks)? {
            Number::Integer(literal) if !literal.imaginary && remarks.is_empty() => {
                // 6.4.4.1p6: no signed type holds a larger one.
                let has_type = literal.unsigned || !literal.is_decimal || i64::try_from(literal.value).is_ok();
                u64::try_from(literal.value).ok().filter(|_| has_type)
            }
            _ => None,
        }
    }
}
