//! Statements (C11 6.8).
//!
//! Code that control cannot reach is left out, unless a label in it lets a jump enter.

mod asm;
mod cleanups;
mod constant_stores;
mod declarations;
mod jumps;
mod loops;
mod switch;

pub use jumps::{Destination, Jumps};
pub use switch::SwitchState;

use super::function::last_byte;
use super::prelude::*;

impl FunctionLowerer<'_> {
    pub fn statement(&mut self, statement: &Stmt) {
        let outer = std::mem::replace(&mut self.ir.span, statement.span);
        match statement.kind {
            StmtKind::Null | StmtKind::Fallthrough => {}
            StmtKind::Compound(statements) => self.in_scope(statement.span, |this| {
                statements.iter().for_each(|statement| this.statement(statement));
            }),
            // Its objects exist even where their initialisers never run.
            StmtKind::Declaration(steps) => steps.iter().for_each(|step| self.declared(step)),
            StmtKind::Labeled { labels, body } => self.labeled(labels, |this| this.statement(body)),
            _ if !self.ir.is_reachable() && !has_label(statement) => {}
            _ => self.reachable_statement(statement),
        }
        self.ir.span = outer;
    }

    fn reachable_statement(&mut self, statement: &Stmt) {
        let incoming = self.ir.ensure_block();
        match statement.kind {
            StmtKind::Expr(expr) => {
                self.discard(expr);
                if self.ir.current() != Some(incoming) {
                    self.ir.drop_dead_block();
                }
            }
            StmtKind::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise),
            StmtKind::While { condition, body } => self.while_statement(condition, body),
            StmtKind::Do { body, condition } => self.do_statement(body, condition),
            StmtKind::For(parts) => self.in_scope(statement.span, |this| this.for_statement(parts)),
            StmtKind::Switch(parts) => self.switch_statement(parts),
            StmtKind::Goto(label) => self.goto(label),
            StmtKind::IndirectGoto(target) => self.indirect_goto(target),
            StmtKind::Break => self.leave_for(*self.jumps.breaks.last().expect("`break` is in a loop or switch")),
            StmtKind::Continue => self.leave_for(*self.jumps.continues.last().expect("`continue` is in a loop")),
            StmtKind::Return(value) => self.return_statement(value),
            StmtKind::Asm(asm) => self.asm_statement(asm),
            _ => unreachable!("the other statements are lowered whether or not they are reachable"),
        }
    }

    /// Runs `lower` in a block scope that covers `span`, and ends the lives of what it declares.
    #[inline]
    pub fn in_scope<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.jumps.depth();
        let had_saved_stack = std::mem::take(&mut self.jumps.has_saved_stack);
        self.open_debug_scope(span);
        let result = lower(self);
        if self.jumps.depth() > depth {
            self.at(last_byte(span), |this| this.pop_cleanups(depth));
        }
        self.close_debug_scope();
        self.jumps.has_saved_stack = had_saved_stack;
        result
    }

    /// C11 6.8.4.1.
    fn if_statement(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        if let Some(holds) = self.known_condition(condition) {
            let (taken, skipped) = if holds { (Some(then), otherwise) } else { (otherwise, Some(then)) };
            if !skipped.is_some_and(has_label) {
                return taken.into_iter().for_each(|taken| self.statement(taken));
            }
        }
        let (then_block, end) = (self.ir.block(Hint::IfThen), self.ir.block(Hint::IfEnd));
        let else_block = if otherwise.is_some() { self.ir.block(Hint::IfElse) } else { end };
        // Clang ends the lives of temporaries before it branches, so it needs the condition's value.
        match condition.is(ExprFlags::HAS_TEMPORARY) {
            true => self.branch_on_value(condition, then_block, else_block),
            false => self.branch_on(condition, then_block, else_block),
        }
        for (block, arm) in [(then_block, Some(then)), (else_block, otherwise)] {
            let Some(arm) = arm else { break };
            self.ir.start(block);
            self.statement(arm);
            self.at(last_byte(arm.span), |this| this.ir.jump(end));
        }
        self.ir.start_if_reached(end);
    }

    /// GNU `({ ... })`. The value comes out through a slot, since cleanups may run after it is computed.
    pub fn statement_expression(&mut self, block: &Stmt, ty: Type, slot: Option<Slot>) -> Option<Address> {
        let StmtKind::Compound(statements) = block.kind else { unreachable!("a statement expression holds a block") };
        let has_value = !self.unit.types.is_void(ty);
        self.jumps.statement_expressions += 1;
        let result = self.in_scope(block.span, |this| {
            let last = statements.iter().rposition(|last| !matches!(last.kind, StmtKind::Null)).filter(|_| has_value);
            statements[..last.unwrap_or(statements.len())].iter().for_each(|statement| this.statement(statement));
            this.last_statement(statements[last?], slot)
        });
        self.jumps.statement_expressions -= 1;
        self.ir.ensure_block();
        result
    }

    fn last_statement(&mut self, statement: &Stmt, slot: Option<Slot>) -> Option<Address> {
        match statement.kind {
            StmtKind::Labeled { labels, body } => self.labeled(labels, |this| this.last_statement(body, slot)),
            StmtKind::Expr(value) if self.cx.lower(value.ty).class == Class::Aggregate => {
                self.aggregate(value, slot);
                None
            }
            StmtKind::Expr(value) => {
                self.ir.ensure_block();
                let address = self.temporary(value.ty, Hint::Tmp);
                self.initialize_with(value, Place::declared(address, value.ty));
                Some(address)
            }
            _ => unreachable!("a statement expression with a value ends in an expression"),
        }
    }
}

/// Whether a jump from outside can enter the statement.
fn has_label(statement: &Stmt) -> bool {
    statement.contains_label || statement.contains_case
}
