//! The walk over statements, which draws their part of the flow graph.

use super::Inspector;
use super::flow::{Block, Cause, Choice};
use super::unused::Discard;
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::*;
use crate::sema::{Flags, LabelId, LocalId};
use crate::source::Span;
use crate::types::Type;

/// Where the jumps of the innermost loop and `switch` go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Targets {
    on_break: Option<Block>,
    on_continue: Option<Block>,
    dispatch: Option<Dispatch>,
}

/// The jump at the head of a `switch`.
#[derive(Clone, Copy, Debug)]
struct Dispatch {
    from: Block,
    /// The one label that is jumped to, if the condition is constant.
    only: Option<LabelKind>,
}

impl Inspector<'_> {
    pub(super) fn function_body(&mut self, function: &FunctionDefinition) {
        self.sizes(function.sizes);
        self.statement(function.body);
        for (id, _) in (0..).zip(&self.unit.labels).filter(|(_, label)| label.flags.contains(Flags::ADDRESS_TAKEN)) {
            self.flow.edge(Block::INDIRECT, Block::of_label(LabelId(id)), None);
        }
        // A declaration with an error may have taken with it a call that never returns, or an initialiser.
        if self.diagnostics.error_count() > 0 {
            return;
        }
        self.check_end(function);
        if self.is_thorough {
            self.check_recursion(function);
            self.check_uninitialized();
            self.check_unused_names();
        }
    }

    /// Most statements are an expression or nothing, and need no large frame.
    #[inline(always)]
    pub(super) fn statement(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Expr(expr) => self.discarded(expr, Discard::Statement),
            StmtKind::Null => {}
            _ => self.any_statement(statement),
        }
    }

    fn any_statement(&mut self, statement: &Stmt) {
        let is_jump = matches!(
            statement.kind,
            StmtKind::Goto(_) | StmtKind::IndirectGoto(_) | StmtKind::Break | StmtKind::Return(_)
        );
        self.jumps += u32::from(is_jump);
        match statement.kind {
            StmtKind::Null | StmtKind::Fallthrough => {}
            StmtKind::Expr(expr) => self.discarded(expr, Discard::Statement),
            StmtKind::Declaration(steps) => steps.iter().for_each(|step| self.declared(step)),
            StmtKind::Compound(statements) => statements.iter().for_each(|statement| self.statement(statement)),
            StmtKind::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise),
            StmtKind::While { condition, body } => {
                self.top_tested_loop(&For { init: None, condition: Some(condition), step: None, body }, Choice::While);
            }
            StmtKind::For(parts) => self.top_tested_loop(parts, Choice::For),
            StmtKind::Do { body, condition } => self.do_statement(body, condition),
            StmtKind::Switch(switch) => self.switch_statement(switch),
            StmtKind::Labeled { labels, body } => {
                labels.iter().for_each(|label| self.label(label));
                self.statement(body);
            }
            StmtKind::Goto(label) => self.flow.jump(Block::of_label(label)),
            StmtKind::IndirectGoto(pointer) => {
                self.expression(pointer);
                self.flow.jump(Block::INDIRECT);
            }
            StmtKind::Break => self.flow.jump(self.targets.on_break.unwrap_or(Block::EXIT)),
            StmtKind::Continue => self.flow.jump(self.targets.on_continue.unwrap_or(Block::EXIT)),
            StmtKind::Return(value) => self.return_statement(value, statement.span),
            StmtKind::Asm(asm) => self.asm_statement(asm),
        }
    }

    /// The block of a statement expression, whose last statement gives the value.
    pub(super) fn statements_with_value(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Compound([before @ .., last]) => {
                before.iter().for_each(|statement| self.statement(statement));
                self.statements_with_value(last);
            }
            StmtKind::Labeled { labels, body } => {
                labels.iter().for_each(|label| self.label(label));
                self.statements_with_value(body);
            }
            StmtKind::Expr(expr) => self.expression(expr),
            _ => self.statement(statement),
        }
    }

    pub(super) fn sizes(&mut self, sizes: &[VlaSize]) {
        sizes.iter().filter(|size| size.id.is_some()).for_each(|size| self.expression(size.value));
    }

    fn declared(&mut self, step: &Declared) {
        match *step {
            Declared::Sizes(sizes) => self.sizes(sizes),
            Declared::Local { id, initializer } => self.local(id, initializer),
            Declared::Static { id, initializer } => {
                self.check_unused_static(id);
                initializer.into_iter().for_each(|initializer| self.initializer(initializer));
            }
            Declared::Name => {}
        }
    }

    #[inline(never)]
    fn local(&mut self, id: LocalId, initializer: Option<&Initializer>) {
        let local = &self.unit[id];
        match initializer {
            Some(initializer) => {
                self.initializer(initializer);
                if let (true, Initializer::Expr(value)) = (self.is_thorough, initializer) {
                    self.check_self_initialization(id, value);
                }
            }
            // A variable in a named register has that register's value.
            None if self.is_thorough && self.is_read_whole(local.ty) && local.register.is_none() => {
                self.flow.track(id, local.span);
            }
            None => {}
        }
    }

    /// Whether a read of a variable of this type needs a value. To name a member counts as giving a record one.
    fn is_read_whole(&self, ty: Type) -> bool {
        self.types.is_scalar(ty) || (self.types.is_record(ty) && self.types.size_of(ty) > Some(0))
    }

    #[inline(never)]
    fn if_statement(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        let (on_true, end) = (self.flow.new_block(), self.flow.new_block());
        let on_false = if otherwise.is_some() { self.flow.new_block() } else { end };
        self.controlling_expression(condition, Choice::If, on_true, on_false);
        self.flow.resume_at(on_true);
        self.statement(then);
        if let Some(otherwise) = otherwise {
            self.flow.jump_then(end, on_false);
            self.statement(otherwise);
        }
        self.flow.flow_into(end);
    }

    fn controlling_expression(&mut self, condition: &Expr, choice: Choice, on_true: Block, on_false: Block) {
        if self.is_worth_a_look(condition) || condition.is(ExprFlags::STORES) {
            self.check_condition_spelling(condition, choice);
        }
        self.check_full_expression(condition);
        self.branch(condition, choice, on_true, on_false);
    }

    #[inline(never)]
    fn top_tested_loop(&mut self, parts: &For, choice: Choice) {
        parts.init.into_iter().for_each(|init| self.statement(init));
        let [head, body, step, end] = std::array::from_fn(|_| self.flow.new_block());
        self.flow.flow_into(head);
        let test =
            parts.condition.filter(|_| choice == Choice::For && self.is_thorough).and_then(|it| self.loop_test(it));
        match parts.condition {
            Some(condition) => self.controlling_expression(condition, choice, body, end),
            None => self.flow.edge(head, body, None),
        }
        self.flow.resume_at(body);
        self.loop_body(parts.body, step, end);
        parts.step.into_iter().for_each(|step| self.discarded(step, Discard::Statement));
        self.flow.jump_then(head, end);
        test.zip(parts.condition).into_iter().for_each(|(test, condition)| self.check_progress(&test, condition));
    }

    #[inline(never)]
    fn do_statement(&mut self, body: &Stmt, condition: &Expr) {
        let [start, test, end] = std::array::from_fn(|_| self.flow.new_block());
        self.flow.flow_into(start);
        self.loop_body(body, test, end);
        self.controlling_expression(condition, Choice::Do, start, end);
        self.flow.resume_at(end);
    }

    fn loop_body(&mut self, body: &Stmt, next: Block, end: Block) {
        self.with_targets(Targets { on_break: Some(end), on_continue: Some(next), ..self.targets }, body);
        self.flow.flow_into(next);
    }

    fn with_targets(&mut self, targets: Targets, body: &Stmt) {
        let outer = std::mem::replace(&mut self.targets, targets);
        self.statement(body);
        self.targets = outer;
    }

    #[inline(never)]
    fn switch_statement(&mut self, switch: &Switch) {
        self.expression(switch.condition);
        let is_exhaustive = self.check_switch(switch);
        let only = self.constant(switch.condition).map(|value| {
            let case = switch.cases.iter().position(|case| (case.low..=case.high).contains(&value));
            case.map_or(LabelKind::Default, |index| LabelKind::Case(index as u32))
        });
        let (from, unreached, end) = (self.flow.current(), self.flow.new_block(), self.flow.new_block());
        if switch.default.is_none() && !is_exhaustive && only.is_none_or(|only| only == LabelKind::Default) {
            self.flow.edge(from, end, None);
        }
        self.flow.resume_at(unreached);
        self.with_targets(
            Targets { on_break: Some(end), dispatch: Some(Dispatch { from, only }), ..self.targets },
            switch.body,
        );
        self.flow.flow_into(end);
    }

    #[inline(never)]
    fn label(&mut self, label: &StmtLabel) {
        let choice = match label.kind {
            LabelKind::Named(id) => return self.flow.flow_into(Block::of_label(id)),
            LabelKind::Case(_) => Choice::Case,
            LabelKind::Default => Choice::Default,
        };
        let block = self.flow.new_block();
        self.flow.flow_into(block);
        if let Some(dispatch) = self.targets.dispatch.filter(|it| it.only.is_none_or(|only| only == label.kind)) {
            self.flow.edge(dispatch.from, block, Some(Cause { choice, is_true: true, span: label.span }));
        }
    }

    #[inline(never)]
    fn return_statement(&mut self, value: Option<&Expr>, span: Span) {
        if let Some(value) = value {
            self.check_full_expression(value);
            self.expression(value);
            self.check_returned_address(value);
        }
        if self.function.is_some_and(|function| self.is_noreturn(function)) {
            self.warn(span, Suspicious::NoreturnReturns);
        }
        self.flow.return_here();
    }

    #[inline(never)]
    fn asm_statement(&mut self, asm: &Asm) {
        asm.inputs.iter().chain(asm.outputs).for_each(|operand| self.expression(operand.value));
        let (from, next) = (self.flow.current(), self.flow.new_block());
        asm.labels.iter().for_each(|&label| self.flow.edge(from, Block::of_label(label), None));
        self.flow.flow_into(next);
    }
}
