//! How many bits the value of an integer expression is likely to need, judged from its form.

use super::Inspector;
use crate::sema::tree::*;
use crate::types::{FieldId, Type};

#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    /// With the sign bit, if it can be negative.
    pub bits: u32,
    pub can_be_negative: bool,
}

impl Range {
    const BOOLEAN: Range = Range { bits: 1, can_be_negative: false };

    pub fn of_value(value: i128) -> Range {
        match value < 0 {
            true => Range { bits: 129 - value.leading_ones(), can_be_negative: true },
            false => Range { bits: 128 - value.leading_zeros(), can_be_negative: false },
        }
    }

    fn value_bits(self) -> u32 {
        self.bits.saturating_sub(self.can_be_negative.into())
    }

    fn join(self, other: Range) -> Range {
        let can_be_negative = self.can_be_negative || other.can_be_negative;
        Range { bits: self.value_bits().max(other.value_bits()) + u32::from(can_be_negative), can_be_negative }
    }

    fn narrowed_by(self, bits: u32) -> Range {
        Range { bits: self.bits.saturating_sub(bits).max(self.can_be_negative.into()), ..self }
    }
}

impl Inspector<'_> {
    fn range_of_type(&self, ty: Type) -> Range {
        let format = self.types.integer(self.types.without_atomic(ty));
        Range { bits: format.map_or(128, |it| it.bits.into()), can_be_negative: format.is_none_or(|it| it.signed) }
    }

    pub(super) fn range(&self, expr: &Expr) -> Range {
        let whole = self.range_of_type(expr.ty);
        if let Some(value) = self.constant(expr) {
            return Range::of_value(value);
        }
        let range = match expr.kind {
            ExprKind::Cast { kind: CastKind::LvalueToRvalue | CastKind::NoOp, operand, is_explicit: false } => {
                self.range(operand)
            }
            ExprKind::Cast { kind: CastKind::Integral, operand, is_explicit: false } => match self.range(operand) {
                inner if inner.bits >= whole.bits => whole,
                inner => Range { can_be_negative: inner.can_be_negative && whole.can_be_negative, ..inner },
            },
            ExprKind::Conditional(it) => match self.constant(it.condition) {
                Some(truth) => self.range(if truth != 0 { it.then } else { it.otherwise }),
                None => self.range(it.then).join(self.range(it.otherwise)),
            },
            ExprKind::Assign { value, .. } => self.range(value),
            ExprKind::Unary { operator: UnaryOperator::Not, .. } => Range::BOOLEAN,
            ExprKind::Unary {
                operator: UnaryOperator::Dereference | UnaryOperator::Negate | UnaryOperator::Complement,
                ..
            } => whole,
            ExprKind::Unary { operand, .. } => self.range(operand),
            ExprKind::Binary { operator, left, right, .. } => {
                self.range_of_binary(operator, left, right).unwrap_or(whole)
            }
            _ => match self.bit_field(expr).and_then(|field| self.types[field].bit_width) {
                Some(bits) => Range { bits: bits.into(), ..whole },
                None => whole,
            },
        };
        Range { bits: range.bits.min(whole.bits), ..range }
    }

    /// `None` if it may be any value of its type.
    fn range_of_binary(&self, operator: BinaryOperator, left: &Expr, right: &Expr) -> Option<Range> {
        use BinaryOperator::*;
        Some(match operator {
            LogicalAnd | LogicalOr => Range::BOOLEAN,
            _ if operator.is_comparison() => Range::BOOLEAN,
            Comma => self.range(right),
            _ if !self.types.is_integer(left.ty) => return None,
            // A mask of one bit is not meant to be negative.
            ShiftLeft if self.constant(left) == Some(1) => {
                Range { can_be_negative: false, ..self.range_of_type(left.ty) }
            }
            ShiftLeft => return None,
            ShiftRight => {
                self.range(left).narrowed_by(self.constant(right).map_or(0, |count| count.clamp(0, 128) as u32))
            }
            Divide => match (self.range(left), self.constant(right)) {
                (dividend, Some(divisor)) => dividend.narrowed_by(divisor.checked_ilog2().unwrap_or(0)),
                (dividend, None) => {
                    Range { can_be_negative: dividend.can_be_negative || self.range(right).can_be_negative, ..dividend }
                }
            },
            Remainder => {
                let dividend = self.range(left);
                let bits = dividend.value_bits().min(self.range(right).value_bits());
                Range { bits: bits + u32::from(dividend.can_be_negative), ..dividend }
            }
            BitAnd => {
                let operands = [self.range(left), self.range(right)];
                let mask = operands.into_iter().filter(|range| !range.can_be_negative).min_by_key(|range| range.bits);
                mask.unwrap_or(operands[0].join(operands[1]))
            }
            _ => self.range(left).join(self.range(right)),
        })
    }

    pub(super) fn bit_field(&self, expr: &Expr) -> Option<FieldId> {
        match expr.kind {
            ExprKind::Member { field, .. } if self.types[field].bit_width.is_some() => Some(field),
            _ => None,
        }
    }

    /// Whether its value is a truth value, whatever its type.
    pub(super) fn is_boolean(&self, expr: &Expr) -> bool {
        let expr = expr.without_implicit_casts();
        match expr.kind {
            ExprKind::Unary { operator: UnaryOperator::Not, .. } => true,
            ExprKind::Binary { operator: BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr, .. } => true,
            ExprKind::Binary { operator, .. } => operator.is_comparison() && self.types.is_integer(expr.ty),
            _ => self.types.plain(expr.ty) == Type::BOOL,
        }
    }
}
