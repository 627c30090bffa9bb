//! Iteration statements (C11 6.8.5).

use super::Destination;
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    pub(super) fn while_statement(&mut self, condition: &Expr, body: &Stmt) {
        let head = self.destination(Hint::WhileCond);
        self.ir.start(head.block);
        let (exit, body_block) = (self.destination(Hint::WhileEnd), self.ir.block(Hint::WhileBody));
        let holds = self.in_loop(exit, head, |this| this.condition(condition));
        if holds != Value::TRUE {
            self.at(condition.span, |this| this.ir.branch(holds, body_block, exit.block));
        }
        self.ir.start(body_block);
        self.in_loop(exit, head, |this| this.statement(body));
        self.ir.jump(head.block);
        self.ir.start_if_reached(exit.block);
        if holds == Value::TRUE {
            self.bypass(head);
        }
    }

    pub(super) fn do_statement(&mut self, body: &Stmt, condition: &Expr) {
        let (exit, test) = (self.destination(Hint::DoEnd), self.destination(Hint::DoCond));
        let body_block = self.ir.block(Hint::DoBody);
        self.ir.start(body_block);
        self.in_loop(exit, test, |this| this.statement(body));
        self.ir.start(test.block);
        let holds = self.in_loop(exit, test, |this| this.condition(condition));
        if holds != Value::FALSE {
            self.at(condition.span, |this| this.ir.branch(holds, body_block, exit.block));
        }
        self.ir.start(exit.block);
        if holds == Value::FALSE {
            self.bypass(test);
        }
    }

    pub(super) fn for_statement(&mut self, &For { init, condition, step, body }: &For) {
        let (exit, depth) = (self.destination(Hint::ForEnd), self.jumps.depth());
        init.into_iter().for_each(|init| self.statement(init));
        let head = self.destination(Hint::ForCond);
        self.ir.start(head.block);
        let next = if step.is_some() { self.destination(Hint::ForInc) } else { head };
        if let Some(condition) = condition {
            let has_cleanups = self.jumps.depth() > depth;
            let done = if has_cleanups { self.ir.block(Hint::ForCondCleanup) } else { exit.block };
            let (body_block, holds) =
                (self.ir.block(Hint::ForBody), self.in_loop(exit, next, |this| this.condition(condition)));
            self.at(condition.span, |this| this.ir.branch(holds, body_block, done));
            if has_cleanups {
                self.ir.start(done);
                self.leave_for(exit);
            }
            self.ir.start(body_block);
        }
        self.in_loop(exit, next, |this| this.statement(body));
        if let Some(step) = step {
            self.ir.start(next.block);
            self.in_loop(exit, next, |this| this.discard(step));
        }
        self.ir.jump(head.block);
        self.pop_cleanups(depth);
        self.ir.start_if_reached(exit.block);
    }

    /// As in clang, a `break` in a statement expression in the condition or the step belongs to the loop too.
    fn in_loop<T>(&mut self, exit: Destination, next: Destination, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.jumps.breaks.push(exit);
        self.jumps.continues.push(next);
        let result = lower(self);
        self.jumps.breaks.pop();
        self.jumps.continues.pop();
        result
    }

    /// Drops the block of a constant condition, as in `while (1)` and `do ... while (0)`.
    fn bypass(&mut self, test: Destination) {
        if self.jumps.depth() == 0 {
            self.ir.bypass_if_empty(test.block);
        }
    }
}
