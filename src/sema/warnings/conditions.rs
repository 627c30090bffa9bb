//! Conditions that cannot go both ways: a value that is never zero, or a loop that never changes what it tests.

use smallvec::SmallVec;

use super::Inspector;
use crate::diagnostics::registry::Suspicious;
use crate::sema::LocalId;
use crate::sema::tree::{BinaryOperator, Expr, ExprKind};

/// The variables that a `for` loop tests, each with how often it had been changed when the loop began.
pub(super) struct LoopTest {
    variables: SmallVec<[(LocalId, u32); 2]>,
    jumps: u32,
}

impl Inspector<'_> {
    /// `condition` is tested against zero.
    pub(super) fn check_truth(&mut self, condition: &Expr) {
        let literal = |operand: &Expr| match operand.without_implicit_casts().kind {
            ExprKind::Integer(value) => Some(value),
            _ => None,
        };
        let kind = match condition.kind {
            _ if condition.caret().is_from_macro() => return,
            ExprKind::Conditional(it) if literal(it.then) > Some(1) && literal(it.otherwise) > Some(1) => {
                Suspicious::ChoiceAlwaysTrue
            }
            _ if !self.is_thorough => return,
            ExprKind::Binary { operator: BinaryOperator::BitOr, right, .. } if literal(right) > Some(0) => {
                Suspicious::OrAlwaysTrue
            }
            ExprKind::Binary { operator: BinaryOperator::ShiftLeft, left, .. }
                if self.types.is_signed(left.ty) && self.constant(condition).is_none() && literal(left) != Some(0) =>
            {
                Suspicious::ShiftAsTruth
            }
            _ => return,
        };
        self.warn_if_reached(condition.caret(), kind).label(condition.span, "");
    }

    /// `None` unless the condition is made only of constants and of variables that nothing else can change.
    pub(super) fn loop_test(&self, condition: &Expr) -> Option<LoopTest> {
        let (mut variables, mut pending) = (SmallVec::new(), SmallVec::<[&Expr; 4]>::from_slice(&[condition]));
        while let Some(part) = pending.pop() {
            match part.kind {
                ExprKind::Binary { left, right, .. } => pending.extend([right, left]),
                ExprKind::Cast { operand, .. } => pending.push(operand),
                ExprKind::Local(id) if !part.ty.is_volatile() => variables.push((id, *self.changes.get(id.index())?)),
                ExprKind::Integer(_) | ExprKind::Character(_) => {}
                _ => return None,
            }
        }
        Some(LoopTest { variables, jumps: self.jumps })
    }

    /// The walk has come to the end of the loop.
    pub(super) fn check_progress(&mut self, test: &LoopTest, condition: &Expr) {
        if let Some(&(first, _)) = test.variables.first()
            && self.jumps == test.jumps
            && test.variables.iter().all(|&(id, changes)| self.changes[id.index()] == changes)
        {
            self.warn(condition.span, Suspicious::LoopNeverAdvances { name: self.text(self.unit[first].name) });
        }
    }

    #[inline]
    pub(super) fn note_change(&mut self, id: LocalId) {
        self.changes.get_mut(id.index()).into_iter().for_each(|count| *count += 1);
    }
}
