//! The arguments of an invocation: collecting them (C11 6.10.3p10) and replacing their macros (6.10.3.1).

use super::{Form, Macro, Run};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, Kind, MacroId, Token};
use crate::preprocessor::{Preprocessor, limits};
use crate::source::Span;
use crate::target::Standard;

/// Tokens on the expander's stack.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub written: Run,
    /// With its macros replaced, once that has been needed.
    replaced: Option<Run>,
}

/// An invocation whose arguments have been collected.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// From the name to the closing parenthesis.
    pub span: Span,
    /// Where its arguments start among the expander's.
    pub first_argument: usize,
    /// The position of the parameter that takes the variable arguments.
    pub variadic: Option<usize>,
    /// Whether they were left out, with not even a comma for them.
    pub omits_variadic: bool,
}

impl Call {
    pub fn without_arguments(span: Span) -> Self {
        Call { span, first_argument: 0, variadic: None, omits_variadic: false }
    }
}

impl Preprocessor<'_> {
    /// Reads from `(` to `)`, and leaves an argument for each parameter.
    pub(super) fn collect_arguments(&mut self, name: Token, id: MacroId) -> Option<Call> {
        let Macro { form, parameters, .. } = self.macros[id];
        let (first_argument, expected) = (self.expander.arguments.len(), parameters.len());
        let variadic = (form == Form::Variadic).then(|| expected - 1);
        let span = name.span.to(self.split_arguments(name, variadic)?);
        let given = self.expander.arguments.len() - first_argument;
        let is_empty_list = given == 1 && self.expander.arguments[first_argument].written.len() == 0;
        let mut call = Call { span, first_argument, variadic, omits_variadic: false };
        if variadic == Some(given) {
            if self.options.dialect.standard < Standard::C23 {
                self.warn_outside_system_macro(id, span, Lexical::VariadicArgumentsOmitted);
            }
            self.expander.arguments.push(Argument { written: Run::default(), replaced: None });
            call.omits_variadic = true;
        } else if variadic == Some(0) && is_empty_list {
            // `F()` could as well be one empty argument, which is how ISO C reads it.
            call.omits_variadic = self.options.dialect.gnu || self.options.dialect.standard == Standard::C89;
        } else if given != expected && !(expected == 0 && is_empty_list) {
            self.report_argument_count(name, id, span, given < expected);
            return None;
        }
        Some(call)
    }

    /// Splits at the commas outside inner parentheses, until argument number `last` has begun. Gives the span of `)`.
    pub(super) fn split_arguments(&mut self, name: Token, last: Option<usize>) -> Option<Span> {
        self.next_unreplaced();
        let (mut start, mut depth, mut count) = (self.expander.stack.len(), 0u32, 0);
        loop {
            self.pass_on_plain_tokens(&mut depth);
            let mut token = self.next_unreplaced();
            match token.kind {
                Kind::LeftParen => depth += 1,
                Kind::RightParen if depth > 0 => depth -= 1,
                Kind::Comma if depth > 0 || last == Some(count) => {}
                Kind::Comma | Kind::RightParen => {
                    let end = self.expander.stack.len();
                    self.expander.arguments.push(Argument { written: Run::new(start, end), replaced: None });
                    (start, count) = (end, count + 1);
                    if token.kind == Kind::Comma {
                        continue;
                    }
                    return Some(token.span);
                }
                Kind::Eof => return self.unterminated_invocation(name),
                _ => {}
            }
            if token.flags.contains(Flags::START_OF_LINE) {
                token = token.spaced(Flags::LEADING_SPACE);
            }
            self.expander.stack.push(token);
        }
    }

    /// If the invocation has swallowed the rest of the file, whatever else is then missing is no news.
    #[cold]
    fn unterminated_invocation(&mut self, name: Token) -> Option<Span> {
        if self.is_reading_file() {
            self.stop(name.span, Lexical::InvocationReachesEnd)
        } else {
            self.fail(name.span, Lexical::UnterminatedInvocation)
        }
    }

    #[cold]
    fn report_argument_count(&mut self, name: Token, id: MacroId, invocation: Span, is_too_few: bool) {
        let defined = self.macros[id].span;
        let defined = Span { end: defined.start + self.lexer.spelling(name).len() as u32, ..defined };
        let note = format!("macro '{}' defined here", self.name(name.symbol));
        let closing = Span { start: invocation.end - 1, end: invocation.end };
        let kind = Lexical::MacroArgumentCount { fault: if is_too_few { "few" } else { "many" } };
        self.report(if is_too_few { closing } else { invocation }, kind).note(defined, note);
    }

    fn warn_outside_system_macro(&mut self, id: MacroId, span: Span, kind: Lexical) {
        if !self.source_map.is_in_system_header(self.macros[id].span) {
            self.warn(span, |_| kind);
        }
    }

    /// 6.10.3.1p1: an argument with its macros replaced, as if it were all that is left of the file.
    #[inline]
    pub(super) fn replaced_argument(&mut self, index: usize, invocation: Span) -> Run {
        let Argument { written, replaced } = self.expander.arguments[index];
        if let Some(replaced) = replaced {
            return replaced;
        }
        let has_macros = self.expander.stack[written.range()].iter().any(|&token| self.may_expand(token));
        let replaced =
            if has_macros { self.replace_in_argument(written, invocation).unwrap_or_default() } else { written };
        self.expander.arguments[index].replaced = Some(replaced);
        replaced
    }

    fn replace_in_argument(&mut self, written: Run, invocation: Span) -> Option<Run> {
        if self.expander.argument_depth == limits::ARGUMENT_DEPTH {
            let (what, limit) = ("macro invocations nested in arguments", limits::ARGUMENT_DEPTH);
            return self.stop(invocation, Lexical::LimitExceeded { what, limit });
        }
        let (start, height) = (self.output.len(), self.expander.stack.len());
        let made_placemarker = std::mem::take(&mut self.expander.made_placemarker);
        self.expander.argument_depth += 1;
        self.expand_isolated(written);
        self.expander.argument_depth -= 1;
        self.expander.made_placemarker = made_placemarker;
        self.expander.stack.truncate(height);
        if !self.is_stopped {
            self.expander.stack.extend_from_slice(&self.output[start..]);
        }
        self.output.truncate(start);
        Some(Run::new(height, self.expander.stack.len()))
    }
}
