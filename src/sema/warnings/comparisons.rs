//! Comparisons and tests that always give one answer, or not the answer that they seem to.

use super::{Inspector, is_same_name};
use crate::diagnostics::registry::Suspicious;
use crate::sema::Flags;
use crate::sema::tree::BinaryOperator::{self, *};
use crate::sema::tree::{CastKind, Expr, ExprFlags, ExprKind, UnaryOperator};
use crate::source::Symbol;
use crate::types::{IntegerFormat, Type};

/// A comparison of an expression with a constant, turned so that the constant is on the right.
#[derive(Clone, Copy)]
struct Test<'e> {
    subject: &'e Expr<'e>,
    operator: BinaryOperator,
    constant: i128,
}

impl Test<'_> {
    fn holds_for(&self, value: i128) -> bool {
        holds(self.operator, value, self.constant)
    }
}

fn holds(operator: BinaryOperator, left: i128, right: i128) -> bool {
    operator.holds_for(Some(left.cmp(&right)))
}

impl Inspector<'_> {
    pub(super) fn check_comparison(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        if is_same_name(left, right) {
            self.check_self_comparison(expr, operator, left, right);
        } else if self.types.is_pointer(left.ty) {
            self.check_array_comparison(expr, operator, left, right);
            self.check_pointer_comparison(expr, operator, left, right);
            self.check_pointer_comparison(expr, operator, right, left);
        } else if self.types.is_integer(left.ty) {
            self.check_enum_comparison(expr, left, right);
            let is_constant = self.test(expr).is_some_and(|test| self.check_test(expr, test));
            if self.is_thorough && !is_constant {
                self.check_signs(expr, operator, left, right);
            }
        }
    }

    fn check_self_comparison(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        let is_written_out = !left.span.is_from_macro() && !right.span.is_from_macro();
        let is_exact = self.types.is_integer(left.ty) || self.types.is_pointer(left.ty);
        if is_written_out && is_exact && !left.without_implicit_casts().ty.is_volatile() {
            self.warn_if_reached(expr.caret(), Suspicious::SelfComparison { result: holds(operator, 0, 0) });
        }
    }

    fn check_array_comparison(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        let is_array = |operand: &Expr| {
            self.certain_address(operand).is_some_and(|(kind, _)| kind == "array ")
                && self.name_of(operand.without_implicit_casts()).is_some()
        };
        if matches!(operator, Equal | NotEqual) && is_array(left) && is_array(right) {
            self.warn_if_reached(expr.caret(), Suspicious::ArrayComparison { result: operator == NotEqual });
        }
    }

    fn check_enum_comparison(&mut self, expr: &Expr, left: &Expr, right: &Expr) {
        if let Some(first) = self.named_enum(left.without_implicit_casts())
            && let Some(second) = self.named_enum(right.without_implicit_casts()).filter(|&second| second != first)
        {
            let [left, right] = [first, second].map(|id| self.show(self.types[id].ty));
            self.warn(expr.caret(), Suspicious::EnumComparison { left, right });
        }
    }

    fn check_pointer_comparison(&mut self, expr: &Expr, operator: BinaryOperator, pointer: &Expr, other: &Expr) {
        let is_null =
            |operand: &Expr| !operand.is(ExprFlags::RUNTIME) && self.constant(operand.without_casts()) == Some(0);
        if matches!(other.without_implicit_casts().kind, ExprKind::Character(0)) && matches!(operator, Equal | NotEqual)
        {
            self.warn(other.span, Suspicious::PointerAgainstCharacter);
        } else if let ExprKind::String(id) = pointer.without_casts().kind {
            if !is_null(other) && self.unit.strings[id].predefined.is_none() {
                self.warn_if_reached(expr.caret(), Suspicious::StringComparison).label(pointer.span, "");
            }
        } else if matches!(operator, Equal | NotEqual)
            && !expr.caret().is_from_macro()
            && let Some((kind, name)) = self.certain_address(pointer)
            && is_null(other)
        {
            let what = format!("{}'{}'", if kind.is_empty() { "address of " } else { kind }, self.text(name));
            let relation = if operator == Equal { "equal" } else { "not equal" };
            self.warn(pointer.span, Suspicious::AddressNeverNull { what, relation, result: operator == NotEqual });
        }
    }

    #[inline]
    pub(super) fn check_address_as_truth(&mut self, condition: &Expr) {
        if let Some((kind, name)) = self.certain_address(condition) {
            self.warn(condition.span, Suspicious::AddressAlwaysTrue { what: format!("{kind}'{}'", self.text(name)) });
        }
    }

    /// If `pointer` is the address of something that has a name and always exists: what that is, and its name.
    #[inline]
    fn certain_address(&self, pointer: &Expr) -> Option<(&'static str, Symbol)> {
        let (kind, object) = match pointer.kind {
            ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. } => ("array ", operand),
            ExprKind::Cast { kind: CastKind::FunctionToPointer, operand, .. } => ("function ", operand),
            // `&f` is how to test a function on purpose.
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } if !self.types.is_function(operand.ty) => {
                ("", operand)
            }
            _ => return None,
        };
        let name = match object.kind {
            _ if pointer.span.is_from_macro() || object.caret().is_from_macro() => return None,
            ExprKind::Global(id) if self.unit[id].is(Flags::WEAK | Flags::WEAK_REFERENCE) => return None,
            ExprKind::Member { field, .. } => self.types[field].name,
            _ => self.name_of(object)?,
        };
        Some((kind, name))
    }

    fn test<'e>(&self, expr: &Expr<'e>) -> Option<Test<'e>> {
        let ExprKind::Binary { operator, left, right, .. } = expr.kind else { return None };
        let mirrored = match operator {
            Less => Greater,
            Greater => Less,
            LessEqual => GreaterEqual,
            GreaterEqual => LessEqual,
            Equal | NotEqual => operator,
            _ => return None,
        };
        match (left.is(ExprFlags::RUNTIME), right.is(ExprFlags::RUNTIME)) {
            _ if !self.types.is_integer(left.ty) => None,
            (true, false) => Some(Test { subject: left, operator, constant: self.constant(right)? }),
            (false, true) => Some(Test { subject: right, operator: mirrored, constant: self.constant(left)? }),
            _ => None,
        }
    }

    /// Returns whether the test always gives one answer.
    fn check_test(&mut self, expr: &Expr, test: Test) -> bool {
        let Test { constant, .. } = test;
        let subject = test.subject.without_implicit_casts();
        if self.is_thorough && !expr.caret().is_from_macro() && self.contradicts_mask(subject, test) {
            self.warn_if_reached(expr.caret(), Suspicious::BitwiseComparison { result: test.operator == NotEqual });
        }
        let is_literal = |it: &Expr| matches!(it.kind, ExprKind::Integer(_)) && !it.span.is_from_macro();
        if self.types.same_plain(subject.ty, Type::BOOL)
            && matches!(expr.kind, ExprKind::Binary { right, .. } if is_literal(right))
            && matches!(constant, 0 | 1)
            && test.holds_for(0) == test.holds_for(1)
        {
            self.warn_if_reached(expr.caret(), Suspicious::BooleanAtLimit { constant, result: test.holds_for(0) });
        }
        if constant == 0 {
            return false;
        }
        let is_boolean = self.is_boolean(subject);
        let format =
            if is_boolean { Some(IntegerFormat { bits: 1, signed: false }) } else { self.types.integer(subject.ty) };
        // A negative value that is converted to an unsigned type lands far outside its own.
        let keeps_value =
            |format: &IntegerFormat| format.bits <= 64 && (!format.signed || self.types.is_signed(test.subject.ty));
        if format.filter(keeps_value).is_none_or(|format| format.holds(constant)) || self.range(test.subject).bits > 64
        {
            return false;
        }
        let result = test.holds_for(0);
        let kind = match is_boolean && self.types.plain(subject.ty) != Type::BOOL {
            true => Suspicious::ComparisonOutOfRange { constant, other: "boolean expression".to_owned(), result },
            false => Suspicious::ComparisonOutOfRange {
                constant,
                other: format!("expression of type {}", self.show(subject.ty)),
                result,
            },
        };
        self.warn_if_reached(expr.caret(), kind).label(expr.span, "");
        true
    }

    /// `(x & 8) == 4`, or `(x | 8) == 4`.
    fn contradicts_mask(&self, subject: &Expr, test: Test) -> bool {
        let ExprKind::Binary { operator, right, .. } = subject.kind else { return false };
        let (ExprKind::Integer(mask), Equal | NotEqual) = (right.without_implicit_casts().kind, test.operator) else {
            return false;
        };
        let (mask, wanted) = (i128::from(mask), test.constant);
        wanted >= 0
            && ((operator == BitAnd && wanted & mask != wanted) || (operator == BitOr && wanted | mask != wanted))
    }

    /// `x < 1 && x > 5`, or `x != 1 || x != 2`.
    pub(super) fn check_overlap(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        let (Some(first), Some(second)) = (self.test(left), self.test(right)) else { return };
        let is_comparable = self.types.same_plain(first.subject.ty, second.subject.ty);
        if !is_same_name(first.subject, second.subject)
            || !is_comparable
            || has_macro_operand(left)
            || has_macro_operand(right)
        {
            return;
        }
        // Each test changes its answer only at its constant, so these values stand for all.
        let samples = [first.constant, second.constant].map(|at| [at.saturating_sub(1), at, at.saturating_add(1)]);
        let result = operator == LogicalOr;
        if samples
            .as_flattened()
            .iter()
            .all(|&value| first.holds_for(value) == result || second.holds_for(value) == result)
        {
            let kind = if result { "overlapping" } else { "non-overlapping" };
            self.warn_if_reached(expr.caret(), Suspicious::OverlappingComparisons { kind, result })
                .label(expr.span, "");
        }
    }

    /// A signed operand that may be negative is converted to an unsigned type (C11 6.3.1.8).
    fn check_signs(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        let Some(common) = self.types.integer(left.ty).filter(|format| !format.signed) else { return };
        let (left, right) = (left.without_implicit_casts(), right.without_implicit_casts());
        let (signed, unsigned) = if self.types.is_signed(left.ty) { (left, right) } else { (right, left) };
        if !self.types.is_signed(signed.ty) || !self.range(signed).can_be_negative {
            return;
        }
        let is_both_constant = self.constant(left).is_some() && self.constant(right).is_some();
        // A negative value has the top bit set, so it equals no unsigned value that lacks that bit.
        if is_both_constant || (matches!(operator, Equal | NotEqual) && self.range(unsigned).bits < common.bits.into())
        {
            return;
        }
        let kind = Suspicious::SignCompare { left: self.show(left.ty), right: self.show(right.ty) };
        self.warn_if_reached(expr.caret(), kind).label(left.span, "").label(right.span, "");
    }
}

fn has_macro_operand(comparison: &Expr) -> bool {
    let ExprKind::Binary { left, right, .. } = comparison.kind else { return false };
    left.span.is_from_macro() || right.span.is_from_macro()
}
