//! Expressions that do not group as they seem to, and `=` where `==` was meant.

use super::Inspector;
use super::flow::Choice;
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::BinaryOperator::{self, *};
use crate::sema::tree::{Conditional, Expr, ExprKind, UnaryOperator};
use crate::source::Span;

/// The operator of `operand`, if it is a binary expression with no parentheses around it.
fn bare_operator(operand: &Expr) -> Option<BinaryOperator> {
    let operand = operand.without_implicit_casts();
    match operand.kind {
        ExprKind::Binary { operator, .. } if !operand.is_parenthesized() => Some(operator),
        _ => None,
    }
}

impl Inspector<'_> {
    /// Reports an operand that would be clearer in parentheses, and offers them.
    fn suggest_parentheses(&mut self, at: Span, operand: &Expr, kind: Suspicious) {
        let start = Span { end: operand.span.start, ..operand.span };
        self.warn(at, kind).label(operand.span, "").fix(start, "(").fix(operand.span.after(), ")");
    }

    pub(super) fn check_condition_spelling(&mut self, condition: &Expr, choice: Choice) {
        let (condition, at) = (condition.without_implicit_casts(), condition.caret());
        match condition.kind {
            ExprKind::Assign { .. } if !condition.is_parenthesized() => {
                let diagnostic = self.warn(at, Suspicious::AssignmentAsCondition).label(condition.span, "");
                diagnostic
                    .note(Span::NONE, "use '==' to compare, or place parentheses around the assignment")
                    .fix(at, "==");
            }
            ExprKind::CompoundAssign(it) if it.operator == BitOr && !condition.is_parenthesized() => {
                self.warn(at, Suspicious::AssignmentAsCondition).label(condition.span, "").fix(at, "!");
            }
            ExprKind::Binary { operator: Equal, left, .. } if condition.is_parenthesized() && choice == Choice::If => {
                let target = left.without_implicit_casts();
                let is_assignable = target.is_lvalue() && !target.ty.is_const() && self.types.is_scalar(target.ty);
                if is_assignable && !at.is_from_macro() {
                    self.warn(at, Suspicious::ParenthesizedEquality).label(condition.span, "");
                }
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn check_precedence(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        match operator {
            Add | Subtract | Multiply | Divide | Remainder | Comma => {}
            ShiftLeft | ShiftRight => {
                for operand in [left, right] {
                    if let Some(inner @ (Add | Subtract)) = bare_operator(operand) {
                        let kind =
                            Suspicious::AdditionWithinShift { outer: operator.spelling(), inner: inner.spelling() };
                        self.suggest_parentheses(operand.caret(), operand, kind);
                    }
                }
            }
            BitAnd | BitXor | BitOr => self.check_bitwise_operands(expr, operator, left, right),
            Equal | NotEqual => self.check_negated_operand(left, right, "comparison"),
            _ => match bare_operator(left) {
                Some(first @ (Less | Greater | LessEqual | GreaterEqual)) => {
                    let kind = Suspicious::ChainedComparison { first: first.spelling(), second: operator.spelling() };
                    self.warn(expr.caret(), kind).label(expr.span, "");
                }
                _ => self.check_negated_operand(left, right, "comparison"),
            },
        }
    }

    fn check_bitwise_operands(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        if operator == BitAnd {
            self.check_negated_operand(left, right, "bitwise operator");
        }
        let outer = operator.spelling();
        for (operand, other) in [(left, right), (right, left)] {
            // Comparisons that are joined by `&` or `|` throughout are meant.
            let joins_comparisons =
                || bare_operator(other).is_some_and(|it| it.is_comparison() || matches!(it, BitAnd | BitXor | BitOr));
            match bare_operator(operand) {
                Some(inner) if inner.is_comparison() && !joins_comparisons() => {
                    self.suggest_parentheses(
                        expr.caret(),
                        operand,
                        Suspicious::ComparisonWithinBitwise { outer, inner: inner.spelling() },
                    );
                }
                Some(inner @ (BitAnd | BitXor))
                    if inner != operator && self.is_thorough && !expr.caret().is_from_macro() =>
                {
                    self.suggest_parentheses(
                        operand.caret(),
                        operand,
                        Suspicious::BitwiseWithinBitwise { outer, inner: inner.spelling() },
                    );
                }
                _ => {}
            }
        }
    }

    /// `!x == 5`, or `!x & 4`.
    #[inline]
    fn check_negated_operand(&mut self, left: &Expr, right: &Expr, what: &'static str) {
        let left = left.without_implicit_casts();
        if let ExprKind::Unary { operator: UnaryOperator::Not, operand } = left.kind
            && !left.is_parenthesized()
            && !self.is_boolean(right)
            && !self.is_boolean(operand)
            && self.range(right).bits + self.range(operand).bits > 2
        {
            self.warn(left.span, Suspicious::NotOnLeftOnly { what });
        }
    }

    pub(super) fn check_logical(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        self.check_constant_operand(expr, operator, left, right);
        if !self.is_thorough || expr.caret().is_from_macro() {
            return;
        }
        self.check_overlap(expr, operator, left, right);
        for operand in [left, right]
            .into_iter()
            .filter(|operand| operator == LogicalOr && bare_operator(operand) == Some(LogicalAnd))
        {
            // In `assert(a || b && "why")` the grouping makes no difference.
            let is_string = |part: &Expr| matches!(part.without_implicit_casts().kind, ExprKind::String(_));
            if !matches!(operand.kind, ExprKind::Binary { left, right, .. } if is_string(left) || is_string(right)) {
                self.suggest_parentheses(operand.caret(), operand, Suspicious::AndWithinOr);
            }
        }
    }

    /// `x + (a == b) ? 1 : 2`.
    pub(super) fn check_conditional_precedence(&mut self, conditional: &Conditional) {
        if let Some(inner) = bare_operator(conditional.condition)
            && !(inner.is_comparison() || matches!(inner, BitXor | LogicalAnd | LogicalOr | Comma))
            && let ExprKind::Binary { right, .. } = conditional.condition.kind
            && self.is_boolean(right)
        {
            let at = Span { start: conditional.at, end: conditional.at + 1 };
            let kind = match inner {
                BitAnd | BitOr => Suspicious::BitwiseAsCondition { inner: inner.spelling() },
                _ => Suspicious::ArithmeticAsCondition { inner: inner.spelling() },
            };
            self.suggest_parentheses(at, conditional.condition, kind);
        }
    }
}
