//! Arithmetic whose constant operands make it undefined or pointless.

use super::Inspector;
use super::range::Range;
use crate::diagnostics::Layout;
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::BinaryOperator::{self, *};
use crate::sema::tree::{Expr, ExprFlags, ExprKind};
use crate::types::Type;

/// Each link of `1 + 1 + ...` would fold all those before it, so only this many are checked for overflow.
const LONGEST_CHECKED_CHAIN: usize = 16;

impl Inspector<'_> {
    pub(super) fn check_arithmetic(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        self.check_right_operand(expr, operator, right, left.ty);
        match operator {
            Add if self.types.is_pointer(expr.ty) => self.check_string_addition(expr, left, right),
            _ if expr.is(ExprFlags::RUNTIME) || is_long_chain(expr) => {}
            Add | Subtract | Multiply | ShiftLeft => _ = self.check_overflow(expr, operator, left, right),
            BitXor => self.check_power(expr, left, right),
            Divide => self.check_element_count(expr, left, right),
            _ => {}
        }
    }

    /// Divisors and shift counts, in compound assignments too. The left operand has type `ty`.
    pub(super) fn check_right_operand(&mut self, expr: &Expr, operator: BinaryOperator, right: &Expr, ty: Type) {
        if !matches!(operator, Divide | Remainder | ShiftLeft | ShiftRight) {
            return;
        }
        let (Some(format), Some(value)) = (self.types.integer(ty), self.constant(right)) else { return };
        let kind = match operator {
            Divide if value == 0 => Suspicious::DivisionByZero { operation: "division" },
            Remainder if value == 0 => Suspicious::DivisionByZero { operation: "remainder" },
            ShiftLeft | ShiftRight if value < 0 => Suspicious::NegativeShiftCount,
            ShiftLeft | ShiftRight if value >= format.bits.into() => Suspicious::ShiftCountTooLarge,
            _ => return,
        };
        self.warn_if_reached(expr.caret(), kind).label(right.span, "");
    }

    fn check_overflow(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) -> Option<()> {
        let format = self.types.integer(left.ty).filter(|format| format.signed && format.bits <= 64)?;
        let (b, a) = (self.constant(right)?, self.constant(left)?);
        let exact = match operator {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            _ => a << u8::try_from(b).ok().filter(|&count| count < format.bits)?,
        };
        let needed = Range::of_value(exact).bits + 1;
        let kind = match operator {
            ShiftLeft if self.unit.dialect.wrapv => return None,
            ShiftLeft if a < 0 => Suspicious::ShiftOfNegative,
            // Shifting into the sign bit is how to spell the top bit.
            ShiftLeft if needed <= u32::from(format.bits) + 1 => return None,
            ShiftLeft => Suspicious::ShiftOverflows { needed, ty: self.show(expr.ty), bits: format.bits },
            _ if format.holds(exact) => return None,
            _ => Suspicious::ConstantOverflows { result: format.wrap(exact), ty: self.show(expr.ty) },
        };
        self.warn_if_reached(expr.caret(), kind).label(expr.span, "");
        Some(())
    }

    pub(super) fn check_negation(&mut self, expr: &Expr, operand: &Expr) {
        if let Some(format) = self.types.integer(expr.ty).filter(|format| format.signed && format.bits <= 64)
            && !matches!(operand.kind, ExprKind::Integer(_) | ExprKind::Unary { .. })
            && let Some(result) = self.constant(operand).filter(|&value| !format.holds(-value))
        {
            self.warn_if_reached(expr.span, Suspicious::ConstantOverflows { result, ty: self.show(expr.ty) });
        }
    }

    /// `2 ^ 8`. Hexadecimal says that bits are meant.
    fn check_power(&mut self, expr: &Expr, left: &Expr, right: &Expr) {
        if let (ExprKind::Integer(base @ (2 | 10)), ExprKind::Integer(exponent)) = (left.kind, right.kind)
            && !expr.caret().is_from_macro()
            && !left.span.is_from_macro()
            && !right.span.is_from_macro()
        {
            let diagnostic =
                self.warn(expr.caret(), Suspicious::XorAsPower { base, exponent, result: base ^ exponent });
            diagnostic.only_if(Layout::IsDecimal(left.span)).only_if(Layout::IsDecimal(right.span));
        }
    }

    fn check_string_addition(&mut self, expr: &Expr, left: &Expr, right: &Expr) {
        let (pointer, offset) = if self.types.is_pointer(left.ty) { (left, right) } else { (right, left) };
        let is_text = || self.types.pointee(pointer.ty).is_some_and(|pointee| self.types.is_character(pointee));
        if matches!(offset.kind, ExprKind::Character(_)) && !offset.is_parenthesized() && is_text() {
            self.warn(expr.caret(), Suspicious::StringPlusCharacter).label(expr.span, "");
        }
        let pointer = pointer.without_implicit_casts();
        if let ExprKind::String(id) = pointer.kind
            && self.unit.strings[id].predefined.is_none()
            && !pointer.is_parenthesized()
        {
            let kind = Suspicious::StringPlusInteger { ty: self.show(offset.without_implicit_casts().ty) };
            self.warn(expr.caret(), kind).label(expr.span, "");
        }
    }

    /// `flags && MASK`, where `&` was meant.
    pub(super) fn check_constant_operand(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        let is_number = |operand: &Expr| {
            self.types.is_integer(operand.ty) && !self.types.is_bool(operand.without_implicit_casts().ty)
        };
        if !right.is(ExprFlags::RUNTIME)
            && !expr.caret().is_from_macro()
            && is_number(left)
            && is_number(right)
            && self.constant(right).is_some_and(|value| !matches!(value, 0 | 1))
        {
            self.warn(expr.caret(), Suspicious::ConstantLogicalOperand { operator: operator.spelling() })
                .label(right.span, "");
        }
    }

    pub(super) fn check_complement(&mut self, expr: &Expr, operand: &Expr) {
        if self.is_boolean(operand) && !expr.span.is_from_macro() {
            self.warn(expr.span, Suspicious::ComplementOfBoolean);
        }
    }

    pub(super) fn check_self_assignment(&mut self, expr: &Expr, target: &Expr, value: &Expr) {
        let is_written_out =
            !expr.caret().is_from_macro() && !target.span.is_from_macro() && !value.span.is_from_macro();
        if self.is_thorough && super::is_same_name(target, value) && !target.ty.is_volatile() && is_written_out {
            self.warn(expr.caret(), Suspicious::SelfAssignment { ty: self.show(target.ty) }).label(expr.span, "");
        }
    }
}

fn is_long_chain(expr: &Expr) -> bool {
    let chain = std::iter::successors(Some(expr), |link| match link.without_casts().kind {
        ExprKind::Binary { left, right, .. } => {
            Some(if matches!(left.kind, ExprKind::Integer(_)) { right } else { left })
        }
        _ => None,
    });
    chain.take(LONGEST_CHECKED_CHAIN).count() == LONGEST_CHECKED_CHAIN
}
