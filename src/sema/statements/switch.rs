//! `switch`, `case` and `default` (C11 6.8.4.2).

use super::jumps::BarrierId;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::tree::{Case, LabelKind, StmtKind, Switch};
use crate::source::Span;
use crate::types::{IntegerFormat, Type};

pub(super) struct OpenSwitch {
    span: Span,
    /// The promoted type of the condition.
    ty: Type,
    /// Its type before promotion, which no case needs to exceed.
    narrow: Type,
    cases: Vec<Case>,
    default: Option<Span>,
    barrier: BarrierId,
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn switch(&mut self, condition: &'a ast::Expr<'a>, body: &'a ast::Stmt<'a>, span: Span) -> StmtKind<'a> {
        let value = self.operand(condition).and_then(|value| match self.types().is_integer(value.ty) {
            true => Ok(self.promote(value)),
            false => self.fail(span, Semantic::ConditionType { wanted: "integer", ty: self.show(value.ty) }),
        });
        let condition = self.recover(value, condition.span);
        let open = OpenSwitch {
            span,
            ty: condition.ty,
            narrow: condition.without_implicit_casts().ty,
            cases: Vec::new(),
            default: None,
            barrier: self.body.jumps.barrier,
        };
        let (outer, outer_labels) = (self.body.switch.replace(open), self.body.case_labels);
        let body = self.substatement(body);
        self.body.case_labels = outer_labels;
        let Some(OpenSwitch { cases, default, .. }) = std::mem::replace(&mut self.body.switch, outer) else {
            return StmtKind::Null;
        };
        if let Some(format) = self.types().integer(condition.ty) {
            self.check_distinct_cases(&cases, format);
        }
        StmtKind::Switch(self.arena.alloc(Switch {
            condition,
            body,
            cases: self.arena.alloc_slice_copy(&cases),
            default,
        }))
    }

    /// The innermost `switch`, if it can jump to a label here.
    fn switch_for_label(&mut self, keyword: &'static str, span: Span) -> Checked<&mut OpenSwitch> {
        let Some(&OpenSwitch { barrier, span: switch, .. }) = self.body.switch.as_ref() else {
            return self.fail(span, Semantic::MisplacedStatement { keyword, place: "switch" });
        };
        self.body.case_labels += 1;
        if barrier != self.body.jumps.barrier {
            self.refuse_jump("switch statement to this case label", span, self.body.jumps.barrier)
                .note(switch, "the switch is here");
        }
        self.body.switch.as_mut().ok_or(Reported)
    }

    pub(super) fn case_label(
        &mut self,
        value: &'a ast::Expr<'a>,
        last: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Checked<LabelKind> {
        let OpenSwitch { ty, narrow, .. } = *self.switch_for_label("case", span)?;
        let low = self.case_value(value, ty, narrow)?;
        let high = last.map_or(Ok(low), |last| self.case_value(last, ty, narrow))?;
        if high < low && self.types().size_of(ty) < Some(16) {
            self.warn(value.span, Semantic::EmptyCaseRange);
        }
        let cases = &mut self.body.switch.as_mut().ok_or(Reported)?.cases;
        cases.push(Case { low, high, span: value.span });
        Ok(LabelKind::Case(cases.len() as u32 - 1))
    }

    /// 6.8.4.2p5: converted to the promoted type of the condition.
    fn case_value(&mut self, expr: &'a ast::Expr<'a>, ty: Type, narrow: Type) -> Checked<i128> {
        let (value, own) = self.integer_constant(expr)?;
        let format = self.types().integer(ty).ok_or(Reported)?;
        if let (Some(own), Some(narrow)) = (self.types().integer(own), self.types().integer(narrow))
            && narrow.bits < own.bits
            && own.wrap(narrow.wrap(value)) != value
        {
            self.warn(expr.span, Semantic::CaseOverflow { value, converted: narrow.wrap(value) });
        }
        Ok(format.wrap(value))
    }

    pub(super) fn default_label(&mut self, span: Span) -> Checked<LabelKind> {
        match self.switch_for_label("default", span)?.default.replace(span) {
            Some(earlier) => self.conflict(span, Semantic::DuplicateDefault, earlier, "default"),
            None => Ok(LabelKind::Default),
        }
    }

    /// 6.8.4.2p3.
    fn check_distinct_cases(&mut self, cases: &[Case], format: IntegerFormat) {
        let rank = |value: i128| if format.signed { value } else { value ^ i128::MIN };
        if cases.is_sorted_by(|earlier, later| rank(earlier.low).max(rank(earlier.high)) < rank(later.low)) {
            return;
        }
        let mut order: Vec<usize> =
            (0..cases.len()).filter(|&index| rank(cases[index].low) <= rank(cases[index].high)).collect();
        order.sort_by_key(|&index| rank(cases[index].low));
        let Some((&(mut highest), rest)) = order.split_first() else { return };
        for &index in rest {
            if rank(cases[index].low) <= rank(cases[highest].high) {
                let kind = Semantic::DuplicateCase { value: format.display(cases[index].low) };
                // As in clang, a range is blamed before a single value, and otherwise the later label.
                let mut pair = [index, highest];
                pair.sort_by_key(|&index| (cases[index].low != cases[index].high, index));
                _ = self.conflict::<()>(cases[pair[1]].span, kind, cases[pair[0]].span, "case");
            }
            if rank(cases[index].high) > rank(cases[highest].high) {
                highest = index;
            }
        }
    }
}
