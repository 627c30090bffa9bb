//! How a function ends: without its value, when it promised not to, or never.

use super::Block;
use crate::diagnostics::registry::Suspicious;
use crate::lexer::names;
use crate::sema::Flags;
use crate::sema::tree::FunctionDefinition;
use crate::sema::warnings::Inspector;
use crate::source::Span;

impl Inspector<'_> {
    pub(in crate::sema::warnings) fn is_noreturn(&self, function: &FunctionDefinition) -> bool {
        self.unit[function.id].is(Flags::NORETURN) || self.types.signature(function.ty).is_some_and(|it| it.noreturn)
    }

    /// The walk has come to the closing brace.
    pub(in crate::sema::warnings) fn check_end(&mut self, function: &FunctionDefinition) {
        let (last, is_noreturn) = (self.flow.current(), self.is_noreturn(function));
        let has_value =
            self.types.signature(function.ty).is_some_and(|signature| !self.types.is_void(signature.result));
        // C11 5.1.2.2.3: reaching the end of `main` returns 0.
        let needs_value = has_value && self.unit[function.id].name != names::MAIN;
        self.flow.jump(Block::EXIT);
        let follows_a_jump = || last.0 >= Block::FIRST_LABEL && self.flow.edges.iter().all(|edge| edge.to != last);
        if !(needs_value || is_noreturn) || follows_a_jump() {
            return;
        }
        let is_reached = self.flow.graph().reached(&[]);
        if is_reached[last.index()] {
            let ever_returns = self.flow.returns.iter().any(|block| is_reached[block.index()]);
            let when = if ever_returns { " in all control paths" } else { "" };
            let brace = Span { start: function.body.span.end - 1, ..function.body.span };
            self.warn(
                brace,
                if is_noreturn { Suspicious::NoreturnReturns } else { Suspicious::MissingReturn { when } },
            );
        }
    }

    pub(in crate::sema::warnings) fn check_recursion(&mut self, function: &FunctionDefinition) {
        let calls = &self.flow.recursive_calls;
        if calls.is_empty() {
            return;
        }
        let is_reached = self.flow.graph().reached(calls);
        if !is_reached[Block::EXIT.index()] && calls.iter().any(|block| is_reached[block.index()]) {
            self.warn(function.body.span, Suspicious::InfiniteRecursion);
        }
    }
}
