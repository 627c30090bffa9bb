//! Conditional inclusion (C11 6.10.1): which groups are read, and which are skipped.

use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, Token, names};
use crate::preprocessor::Preprocessor;
use crate::source::{Span, Symbol};

/// A section from `#if` to `#endif`.
#[derive(Clone, Copy, Debug)]
pub struct Conditional {
    /// The name of the directive that opened it.
    span: Span,
    has_else: bool,
    /// The macro whose definition excludes the whole section, if the section also starts its file.
    guard: Option<Symbol>,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(&mut self, hash: Token, directive: Token) {
        let (holds, guard) = self.test(directive);
        let guard = guard.filter(|_| hash.span.start == self.files.current.first_token);
        self.conditionals.push(Conditional { span: directive.span, has_else: false, guard });
        if !holds {
            self.skip_groups(false);
        }
    }

    /// Evaluates the rest of the directive. If it only asks that a macro be undefined, also gives that macro.
    fn test(&mut self, directive: Token) -> (bool, Option<Symbol>) {
        if matches!(directive.symbol, names::IF | names::ELIF) {
            let operands = self.operands();
            let guard = negated_macro(&operands);
            return (self.evaluate(operands).is_some_and(|value| value.is_true()), guard);
        }
        let Some(name) = self.macro_name() else {
            self.lexer.skip_line();
            return (false, None);
        };
        let is_negated = matches!(directive.symbol, names::IFNDEF | names::ELIFNDEF);
        self.end_directive(names::ALL[directive.symbol.index()]);
        (self.is_defined(name.symbol) != is_negated, is_negated.then_some(name.symbol))
    }

    /// An `#elif` or `#else` ends the group that was being read, so no later one is.
    pub(super) fn end_taken_group(&mut self, directive: Token) -> Option<()> {
        self.check_is_in_conditional(directive)?;
        self.start_group(directive);
        self.skip_groups(true);
        Some(())
    }

    fn check_is_in_conditional(&mut self, directive: Token) -> Option<()> {
        if self.conditionals.len() == self.files.current.outer_conditionals {
            return self.fail(directive.span, Lexical::StrayConditional { name: self.name(directive.symbol) });
        }
        Some(())
    }

    /// Notes an `#elif` or `#else` of the innermost section.
    fn start_group(&mut self, directive: Token) {
        let Some(section) = self.conditionals.last_mut() else { return };
        let had_else = section.has_else;
        (section.guard, section.has_else) = (None, had_else || directive.symbol == names::ELSE);
        if had_else {
            self.fail::<()>(directive.span, Lexical::GroupAfterElse { name: self.name(directive.symbol) });
        }
        match directive.symbol {
            names::ELSE => self.end_directive("else"),
            names::ELIF => {}
            _ => self.check_c23_directive(directive),
        }
    }

    pub(super) fn close_conditional(&mut self, directive: Token) -> Option<()> {
        self.check_is_in_conditional(directive)?;
        self.end_directive("endif");
        if let Some(guard) = self.conditionals.pop()?.guard
            && self.lexer.peek().is_none()
        {
            self.files.set_guard(guard);
        }
        Some(())
    }

    /// Skips to the next group of the innermost section that is to be read, or past its `#endif`.
    fn skip_groups(&mut self, was_taken: bool) {
        let mut depth = 0usize;
        while let Some(directive) = self.lexer.skip_to_directive() {
            match directive.symbol {
                names::IF | names::IFDEF | names::IFNDEF => depth += 1,
                names::ENDIF if depth > 0 => depth -= 1,
                names::ENDIF => return self.close_conditional(directive).unwrap_or_default(),
                names::ELIF | names::ELIFDEF | names::ELIFNDEF | names::ELSE if depth == 0 => {
                    self.start_group(directive);
                    // 6.10.1p6: once a group has been taken, later conditions are not even evaluated.
                    if !was_taken && (directive.symbol == names::ELSE || self.test(directive).0) {
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    /// Reports and drops the sections that the current file has left open.
    pub(in crate::preprocessor) fn check_conditionals_closed(&mut self) {
        for section in self.conditionals.split_off(self.files.current.outer_conditionals) {
            self.fail::<()>(section.span, Lexical::UnterminatedConditional);
        }
    }
}

/// The macro in a condition that is just `!defined NAME` or `!defined(NAME)`.
fn negated_macro(operands: &[Token]) -> Option<Symbol> {
    let [Token { kind: Kind::Bang, .. }, Token { symbol: names::DEFINED, .. }, rest @ .., _] = operands else {
        return None;
    };
    match rest {
        [name] | [Token { kind: Kind::LeftParen, .. }, name, Token { kind: Kind::RightParen, .. }] => Some(name.symbol),
        _ => None,
    }
}
