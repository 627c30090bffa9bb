//! Values that are computed and dropped, and names that are declared and never read.

use super::Inspector;
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::*;
use crate::sema::{Flags, GlobalId, LocalId};
use crate::source::Symbol;

/// Why a value is dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Discard {
    Statement,
    LeftOperand,
}

impl Inspector<'_> {
    /// Walks an expression whose value is dropped.
    pub(super) fn discarded(&mut self, expr: &Expr, why: Discard) {
        if !self.is_for_effect(expr)
            && let Some(culprit) = self.pointless_part(expr)
        {
            self.report_pointless(culprit, why);
        }
        if self.is_thorough
            && let Some(id) = stored_local(expr)
        {
            self.assignments[id.index()] += 1;
        }
        if why == Discard::Statement {
            self.check_full_expression(expr);
        }
        self.expression(expr);
    }

    /// The commonest expressions that have no pointless part.
    #[inline(always)]
    fn is_for_effect(&self, expr: &Expr) -> bool {
        self.types.is_void(expr.ty) || stored_lvalue(expr).is_some()
    }

    /// The part of `expr` that is there only for its value.
    fn pointless_part<'e>(&self, expr: &'e Expr<'e>) -> Option<&'e Expr<'e>> {
        use BinaryOperator::*;
        match expr.kind {
            ExprKind::VaArg(_) | ExprKind::Statements(_) => None,
            _ if self.is_for_effect(expr) || expr.ty.is_volatile() => None,
            ExprKind::Call(_) | ExprKind::Builtin(_) => {
                let is_for_value = Flags::WARN_UNUSED_RESULT | Flags::PURE | Flags::CONST;
                callee(expr).filter(|&id| self.unit[id].is(is_for_value)).map(|_| expr)
            }
            ExprKind::Cast { operand, is_explicit: false, .. } => self.pointless_part(operand),
            // `(effect, 0)` is how a macro gives a value that may be ignored.
            ExprKind::Binary { operator: Comma, right: Expr { kind: ExprKind::Integer(0), .. }, .. } => None,
            ExprKind::Binary { operator: Comma, right, .. } => self.pointless_part(right),
            ExprKind::Binary { operator: LogicalAnd | LogicalOr, left, right, .. } => {
                self.pointless_part(right).and_then(|_| self.pointless_part(left)).map(|_| expr)
            }
            ExprKind::Conditional(it) => self.pointless_part(it.then).and_then(|_| self.pointless_part(it.otherwise)),
            _ => Some(expr),
        }
    }

    #[cold]
    fn report_pointless(&mut self, expr: &Expr, why: Discard) {
        let flags = callee(expr).map_or(Flags::empty(), |id| self.unit[id].flags);
        let kind = match expr.kind {
            _ if flags.contains(Flags::WARN_UNUSED_RESULT) => Suspicious::UnusedResult,
            _ if expr.caret().is_from_macro() || expr.span.is_from_macro() => return,
            _ if flags.contains(Flags::CONST) => Suspicious::UnusedPureCall { attribute: "const" },
            _ if flags.contains(Flags::PURE) => Suspicious::UnusedPureCall { attribute: "pure" },
            ExprKind::Binary { operator: BinaryOperator::Equal, .. } => {
                Suspicious::UnusedComparison { kind: "equality" }
            }
            ExprKind::Binary { operator: BinaryOperator::NotEqual, .. } => {
                Suspicious::UnusedComparison { kind: "inequality" }
            }
            ExprKind::Binary { operator, .. } if operator.is_comparison() => {
                Suspicious::UnusedComparison { kind: "relational" }
            }
            _ if why == Discard::LeftOperand => Suspicious::UnusedLeftOperand,
            _ => Suspicious::UnusedValue,
        };
        self.warn_if_reached(expr.caret(), kind).label(expr.span, "");
    }

    pub(super) fn check_unused_static(&mut self, id: GlobalId) {
        let global = &self.unit[id];
        if self.is_thorough && !global.is(Flags::REFERENCED | Flags::MAYBE_UNUSED | Flags::KEEP) {
            self.warn(global.span, Suspicious::UnusedVariable { name: self.text(global.name) });
        }
    }

    pub(super) fn check_unused_names(&mut self) {
        let unit = self.unit;
        let parameters = self.function.map_or(&[][..], |function| function.parameters);
        for (index, local) in unit.locals.iter().enumerate() {
            let is_excused = local.name == Symbol::EMPTY || local.is(Flags::MAYBE_UNUSED) || local.cleanup.is_some();
            let is_only_set = local.mentions == self.assignments[index];
            if is_excused || (local.mentions > 0 && !is_only_set) {
                continue;
            }
            let name = self.text(local.name);
            let kind = match (local.is(Flags::PARAMETER), local.mentions) {
                // It belongs to a prototype inside the function.
                (true, _) if parameters.iter().all(|id| id.index() != index) => continue,
                (true, 0) => Suspicious::UnusedParameter { name },
                (true, _) => Suspicious::ParameterOnlySet { name },
                (false, 0) => Suspicious::UnusedVariable { name },
                (false, _) => Suspicious::VariableOnlySet { name },
            };
            self.warn(local.span, kind);
        }
        let is_wanted = Flags::REFERENCED | Flags::ADDRESS_TAKEN | Flags::MAYBE_UNUSED;
        for label in unit.labels.iter().filter(|label| label.is_defined && !label.flags.intersects(is_wanted)) {
            self.warn(label.span, Suspicious::UnusedLabel { name: self.text(label.name) });
        }
    }
}

/// The function that `expr` calls by name.
pub(super) fn callee(expr: &Expr) -> Option<GlobalId> {
    match expr.kind {
        ExprKind::Call(call) => call.function(),
        ExprKind::Builtin(call) => call.library,
        _ => None,
    }
}

/// The lvalue that `expr` stores to.
pub(super) fn stored_lvalue<'e>(expr: &Expr<'e>) -> Option<&'e Expr<'e>> {
    use UnaryOperator::*;
    match expr.kind {
        ExprKind::Assign { target, .. } | ExprKind::CompoundAssign(&CompoundAssign { target, .. }) => Some(target),
        ExprKind::Unary { operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement, operand } => {
            Some(operand)
        }
        _ => None,
    }
}

fn stored_local(expr: &Expr) -> Option<LocalId> {
    let target = stored_lvalue(expr).filter(|target| !target.is_parenthesized() && !expr.is_parenthesized())?;
    match target.kind {
        // `+=` and `++` also read, which for a volatile object is a use.
        ExprKind::Local(id) if !target.ty.is_volatile() || matches!(expr.kind, ExprKind::Assign { .. }) => Some(id),
        _ => None,
    }
}
