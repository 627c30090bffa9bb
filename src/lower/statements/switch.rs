//! The `switch` statement (C11 6.8.4.2) and its labels.

use crate::lower::prelude::*;

/// A GNU case range with fewer values than this is spelled out; a wider one is tested by a subtraction.
const MAX_SPELLED_RANGE: u128 = 64;

/// A `switch` whose body is being lowered.
pub struct SwitchState {
    /// The block that ends in the `switch` instruction.
    head: BlockId,
    value: Value,
    is_signed: bool,
    cases: Vec<Case>,
    default: BlockId,
    /// Where a value that matches no case goes: the latest test of a wide range, or else the default.
    unmatched: BlockId,
}

impl FunctionLowerer<'_> {
    pub(super) fn switch_statement(&mut self, switch: &Switch) {
        if let Some(live) = self.statements_for_known_value(switch) {
            return self.known_switch(switch.body.span, &live);
        }
        let exit = self.destination(Hint::SwEpilog);
        let value = self.scalar(switch.condition);
        let default = if switch.default.is_some() { self.ir.block(Hint::SwDefault) } else { exit.block };
        let head = self.ir.switch(value, default);
        let (is_signed, cases) = (self.cx.lower(switch.condition.ty).signed, switch.cases.to_vec());
        self.switches.push(SwitchState { head, value, is_signed, cases, default, unmatched: default });
        self.jumps.breaks.push(exit);
        self.statement(switch.body);
        self.jumps.breaks.pop();
        let (state, instruction) = (self.switches.pop(), self.ir.body.terminator(head));
        if let (Some(state), Op::Switch { default, .. }) = (state, &mut self.ir.body[instruction].op) {
            *default = state.unmatched;
        }
        self.ir.start_if_reached(exit.block);
    }

    /// A run of labels, then what `body` lowers. Consecutive `case`s share a block.
    pub(super) fn labeled<T>(&mut self, labels: &[StmtLabel], body: impl FnOnce(&mut Self) -> T) -> T {
        let (mut shared, mut ranges) = (None, Vec::new());
        for label in labels {
            let previous = shared.take();
            match (label.kind, self.switches.last()) {
                (LabelKind::Named(id), _) => {
                    let block = self.label(id).block;
                    self.ir.start(block);
                }
                (LabelKind::Default, Some(&SwitchState { default, .. })) => self.ir.start(default),
                (LabelKind::Case(index), Some(&SwitchState { head, ref cases, .. })) => match cases[index as usize] {
                    range if range.low != range.high => ranges.push((range, self.start_case())),
                    case => {
                        let block = previous.unwrap_or_else(|| self.start_case());
                        self.ir.add_case(head, case.low, block);
                        shared = Some(block);
                    }
                },
                _ => {}
            }
        }
        let result = body(self);
        ranges.into_iter().rev().for_each(|(range, block)| self.case_range(range, block));
        result
    }

    fn start_case(&mut self) -> BlockId {
        let block = self.ir.block(Hint::SwBb);
        self.ir.start(block);
        block
    }

    /// Sends the values of a GNU range to `block`.
    fn case_range(&mut self, Case { low, high, .. }: Case, block: BlockId) {
        let state = self.switches.len() - 1;
        let SwitchState { head, value, is_signed, unmatched, .. } = self.switches[state];
        let is_empty = if is_signed { high < low } else { (high as u128) < (low as u128) };
        let extent = high.wrapping_sub(low);
        if is_empty || (extent as u128) < MAX_SPELLED_RANGE {
            let count = if is_empty { 0 } else { extent + 1 };
            return (0..count).for_each(|step| self.ir.add_case(head, low.wrapping_add(step), block));
        }
        let (interrupted, test) = (self.ir.suspend(), self.ir.block(Hint::SwCaserange));
        self.ir.start(test);
        self.ir.add_edge(head, test);
        let distance = self.binary_with(BinaryOp::Sub, value, low, Hint::None);
        let is_inside = self.icmp_with(IntPredicate::Ule, distance, extent, Hint::Inbounds);
        self.ir.branch(is_inside, block, unmatched);
        interrupted.into_iter().for_each(|block| self.ir.resume(block));
        self.switches[state].unmatched = test;
    }

    /// If the value is a constant and the body is a plain list, the statements from the label that matches up to
    /// the `break` that follows.
    fn statements_for_known_value<'s, 'a>(&self, switch: &'s Switch<'a>) -> Option<Vec<&'s Stmt<'a>>> {
        let value = constant::fold_integer(self.unit, switch.condition)?;
        let StmtKind::Compound(statements) = switch.body.kind else { return None };
        let is_plain = |statement: &Stmt| {
            let body = without_labels(statement);
            !body.contains_case && !matches!(body.kind, StmtKind::Declaration(_))
        };
        let has_range = switch.cases.iter().any(|case| case.low != case.high);
        if switch.body.contains_label || has_range || !statements.iter().copied().all(is_plain) {
            return None;
        }
        let index = switch.cases.iter().position(|case| case.low == value);
        let wanted = index.map_or(LabelKind::Default, |index| LabelKind::Case(index as u32));
        let is_entry = |statement: &Stmt| match statement.kind {
            StmtKind::Labeled { labels, .. } => labels.iter().any(|label| label.kind == wanted),
            _ => false,
        };
        let mut live = Vec::new();
        let from_entry = statements.iter().copied().skip_while(|statement| !is_entry(statement));
        gather_until_break(&mut from_entry.map(without_labels), &mut live)?;
        Some(live)
    }

    fn known_switch(&mut self, span: Span, live: &[&Stmt]) {
        // A `break` can still hide in a statement expression.
        let exit = self.destination(Hint::SwEpilog);
        self.jumps.breaks.push(exit);
        self.in_scope(span, |this| live.iter().for_each(|statement| this.statement(statement)));
        self.jumps.breaks.pop();
        if self.ir.is_target(exit.block) {
            self.ir.start(exit.block);
        }
    }
}

fn without_labels<'s, 'a>(statement: &'s Stmt<'a>) -> &'s Stmt<'a> {
    if let StmtKind::Labeled { body, .. } = statement.kind { body } else { statement }
}

/// Collects statements, and says whether a `break` ended them. `None` if one may leave from anywhere else.
fn gather_until_break<'s, 'a>(
    statements: &mut dyn Iterator<Item = &'s Stmt<'a>>,
    live: &mut Vec<&'s Stmt<'a>>,
) -> Option<bool> {
    for statement in statements {
        match statement.kind {
            StmtKind::Break => return Some(true),
            StmtKind::Compound(inner) if may_break(statement) => {
                return gather_until_break(&mut inner.iter().copied(), live).filter(|&has_ended| has_ended);
            }
            _ if may_break(statement) => return None,
            _ => live.push(statement),
        }
    }
    Some(false)
}

/// Whether a `break` in the statement may leave the `switch` around it.
fn may_break(statement: &Stmt) -> bool {
    match statement.kind {
        StmtKind::Break => true,
        StmtKind::Compound(statements) => statements.iter().copied().any(may_break),
        StmtKind::If { then, otherwise, .. } => may_break(then) || otherwise.is_some_and(may_break),
        StmtKind::Labeled { body, .. } => may_break(body),
        _ => false,
    }
}
