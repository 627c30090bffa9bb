//! Building the replacement of one invocation (C11 6.10.3.1 to 6.10.3.3) at the end of the output.

use super::arguments::Call;
use super::{Run, closing_parenthesis};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, Kind, MacroId, Token};
use crate::preprocessor::{Preprocessor, limits};
use crate::source::{Span, Symbol};

/// An invocation, and the distance from the spans of its macro's definition to those of this expansion.
struct Expansion {
    call: Call,
    shift: u32,
}

impl Preprocessor<'_> {
    /// Gives the spacing of the empty arguments that the replacement ends with, which the token after it inherits.
    #[inline]
    pub(super) fn substitute(&mut self, id: MacroId, call: Call) -> Flags {
        let body = self.body(id);
        if body.len() == 0 || self.check_expansion_size(call.span).is_none() {
            return Flags::empty();
        }
        let has_room = self.source_map.expansion_count() < limits::EXPANSIONS;
        let Some(shift) = self.source_map.enter_expansion(self.macros[id].span, call.span).filter(|_| has_room) else {
            let limit = self.source_map.expansion_count().min(limits::EXPANSIONS);
            return self
                .stop(call.span, Lexical::LimitExceeded { what: "macro expansions", limit })
                .unwrap_or_default();
        };
        let start = self.output.len();
        self.substitute_run(body, &Expansion { call, shift });
        if std::mem::take(&mut self.expander.made_placemarker) {
            self.remove_placemarkers(start)
        } else {
            Flags::empty()
        }
    }

    #[inline]
    fn substitute_run(&mut self, run: Run, expansion: &Expansion) {
        let mut at = run.start as usize;
        while at < run.end as usize {
            let token = self.macros.tokens[at];
            at = if !token.flags.intersects(Flags::PARAMETER | Flags::OPERATOR) {
                self.output.push(Token { span: token.span.shifted(expansion.shift), ..token });
                at + 1
            } else if token.kind == Kind::HashHash {
                self.substitute_paste(at, expansion)
            } else {
                self.substitute_item(at, false, expansion)
            };
        }
    }

    /// Appends what the item at `at` stands for, which is at least a placemarker. Gives the position after the item.
    fn substitute_item(&mut self, at: usize, follows_paste: bool, expansion: &Expansion) -> usize {
        let (token, start) = (self.macros.tokens[at], self.output.len());
        let is_operator = token.flags.contains(Flags::OPERATOR);
        let end = if token.flags.contains(Flags::PARAMETER) {
            // 6.10.3.1p1: an operand of `##` is taken as it was written.
            self.append_argument(token.symbol.index(), is_operator || follows_paste, expansion);
            at + 1
        } else if !is_operator || token.kind == Kind::HashHash {
            self.output.push(Token {
                span: token.span.shifted(expansion.shift),
                flags: token.flags - Flags::OPERATOR,
                ..token
            });
            at + 1
        } else if token.kind == Kind::Hash {
            let end = self.substitute_item(at + 1, true, expansion);
            self.stringize(start, token.span.to(self.macros.tokens[end - 1].span).shifted(expansion.shift));
            end
        } else {
            self.substitute_optional(at, expansion)
        };
        if self.output.len() == start {
            self.output.push(Token::new(Kind::Placemarker, Symbol::EMPTY, Span::NONE));
            self.expander.made_placemarker = true;
        }
        self.output[start] = self.output[start].spaced(token.flags);
        end
    }

    #[inline]
    fn append_argument(&mut self, parameter: usize, is_verbatim: bool, expansion: &Expansion) {
        let (index, invocation) = (expansion.call.first_argument + parameter, expansion.call.span);
        let run = if is_verbatim {
            self.expander.arguments[index].written
        } else {
            self.replaced_argument(index, invocation)
        };
        if self.check_expansion_size(invocation).is_some() {
            let tokens = self.expander.stack[run.range()].iter();
            self.output.extend(tokens.map(|&token| Token { span: token.span.as_argument(), ..token }));
        }
    }

    /// C23 6.10.5.2: `__VA_OPT__` keeps its contents if the variable arguments still have tokens after replacement.
    fn substitute_optional(&mut self, at: usize, expansion: &Expansion) -> usize {
        let Call { span, first_argument, variadic, .. } = expansion.call;
        let close = closing_parenthesis(&self.macros.tokens, at + 1).expect("checked with the definition");
        if variadic.is_some_and(|variadic| self.replaced_argument(first_argument + variadic, span).len() > 0) {
            self.substitute_run(Run::new(at + 2, close), expansion);
        }
        close + 1
    }

    /// Applies the `##` at `at`. Its left operand is the last token of the output.
    fn substitute_paste(&mut self, at: usize, expansion: &Expansion) -> usize {
        let [before, _, after] = [at - 1, at, at + 1].map(|at| self.macros.tokens[at]);
        if after.kind == Kind::HashHash {
            return at + 1;
        }
        let right = self.output.len();
        let end = self.substitute_item(at + 1, true, expansion);
        let is_variadic =
            after.flags.contains(Flags::PARAMETER) && expansion.call.variadic == Some(after.symbol.index());
        // GNU C: `, ## __VA_ARGS__` pastes nothing, but drops the comma when the arguments are left out.
        if is_variadic && self.output[right - 1].kind == Kind::Comma {
            let written = self.expander.arguments[expansion.call.first_argument + after.symbol.index()].written;
            let first = self.expander.stack[written.range()].first();
            self.output[right] = self.output[right].spaced(first.map_or(Flags::empty(), |first| first.flags));
            if expansion.call.omits_variadic {
                self.output[right - 1] = Token::new(Kind::Placemarker, Symbol::EMPTY, Span::NONE);
            }
        } else {
            self.paste(right, before.span.to(after.span).shifted(expansion.shift));
        }
        end
    }

    /// 6.10.3.4p1. The token after a placemarker inherits its spacing.
    fn remove_placemarkers(&mut self, start: usize) -> Flags {
        let (mut kept, mut spacing) = (start, Flags::empty());
        for at in start..self.output.len() {
            let token = self.output[at];
            if token.kind == Kind::Placemarker {
                spacing |= token.flags;
            } else {
                self.output[kept] = Token { flags: token.flags | std::mem::take(&mut spacing), ..token };
                kept += 1;
            }
        }
        self.output.truncate(kept);
        spacing
    }
}
