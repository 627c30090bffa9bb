//! `#define` and `#undef` (C11 6.10.3, 6.10.3.5).

use super::{Body, Builtin, Form, Macro, Run};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, Input, Kind, MacroId, Token, names};
use crate::preprocessor::{Language, Preprocessor};
use crate::source::{Span, Symbol};
use crate::target::Standard;

impl Preprocessor<'_> {
    pub(in crate::preprocessor) fn define(&mut self) -> Option<()> {
        let name = self.changeable_macro_name()?;
        let first_parameter = self.macros.tokens.len();
        // 6.10.3p10: a parenthesis opens a parameter list only if no space comes before it.
        let form = if self.lexer.take_adjacent_left_paren() { self.parameter_list()? } else { Form::Object };
        let parameters = Run::new(first_parameter, self.macros.tokens.len());
        let body_offset = self.lexer.input.offset();
        let is_set_apart = form != Form::Object || self.lexer.is_at_space();
        let body = if is_set_apart && !self.macros.has_poison && self.lexer.skip_plain_line() {
            Body::Unread(body_offset)
        } else {
            Body::Tokens(self.replacement_list(form, parameters)?)
        };
        let span = Span { start: name.span.start, end: self.lexer.input.offset() };
        let id = self.macros.add(Macro { form, span, parameters, body, is_active: false });
        if let Some(previous) = self.lexer.context.interner.bind(name.symbol, Some(id)) {
            self.check_redefinition(name, previous, id);
        }
        self.list_definition(name);
        Some(())
    }

    pub(in crate::preprocessor) fn undefine(&mut self) -> Option<()> {
        let name = self.changeable_macro_name()?;
        self.end_directive("undef");
        if self.lexer.context.interner.bind(name.symbol, None).is_some_and(|previous| self.is_builtin_macro(previous)) {
            self.report(name.span, Lexical::BuiltinMacroChanged { change: "undefining" });
        }
        self.list_definition(name);
        Some(())
    }

    /// The name that a directive speaks of.
    pub(in crate::preprocessor) fn macro_name(&mut self) -> Option<Token> {
        match self.lexer.next_in_line() {
            name if name.kind.is_name() => Some(name),
            other if other.kind == Kind::EndOfDirective => self.fail(other.span, Lexical::MacroNameMissing),
            other => self.fail(other.span, Lexical::MacroNameNotIdentifier),
        }
    }

    fn changeable_macro_name(&mut self) -> Option<Token> {
        let name = self.macro_name()?;
        if name.symbol == names::DEFINED {
            return self.fail(name.span, Lexical::DefinedAsMacroName);
        }
        self.check_not_poisoned(name)?;
        Some(name)
    }

    fn check_not_poisoned(&mut self, token: Token) -> Option<()> {
        let is_poisoned = |id| self.macros[id].form == Form::Builtin(Builtin::Poisoned);
        if self.macros.has_poison && self.lexer.definition(token.symbol).is_some_and(is_poisoned) {
            return self.fail(token.span, Lexical::PoisonedIdentifier);
        }
        Some(())
    }

    fn is_builtin_macro(&self, id: MacroId) -> bool {
        matches!(self.macros[id].form, Form::Builtin(builtin) if builtin.counts_as_defined())
    }

    /// What `#ifdef` and `defined` ask.
    pub(in crate::preprocessor) fn is_defined(&self, name: Symbol) -> bool {
        self.lexer.definition(name).is_some_and(|id| match self.macros[id].form {
            Form::Builtin(builtin) => builtin.counts_as_defined(),
            _ => true,
        })
    }

    /// Reads up to the closing parenthesis. `...` becomes a parameter called `__VA_ARGS__`.
    fn parameter_list(&mut self) -> Option<Form> {
        let first = self.macros.tokens.len();
        loop {
            let parameter = self.lexer.next_in_line();
            match parameter.kind {
                Kind::RightParen if self.macros.tokens.len() == first => return Some(Form::Function),
                Kind::Ellipsis => {
                    if self.options.dialect.standard == Standard::C89 {
                        self.warn(parameter.span, |_| Lexical::VariadicMacro);
                    }
                    self.macros.tokens.push(Token { symbol: names::VA_ARGS, ..parameter });
                    return self.end_variadic_list();
                }
                Kind::EndOfDirective => return self.fail(parameter.span, Lexical::UnclosedParameterList),
                kind if !kind.is_name() => return self.fail(parameter.span, Lexical::InvalidParameter),
                _ => {}
            }
            if self.macros.tokens[first..].iter().any(|earlier| earlier.symbol == parameter.symbol) {
                return self.fail(parameter.span, Lexical::DuplicateParameter { name: self.name(parameter.symbol) });
            }
            self.macros.tokens.push(parameter);
            let separator = self.lexer.next_in_line();
            match separator.kind {
                Kind::Comma => {}
                Kind::RightParen => return Some(Form::Function),
                Kind::Ellipsis => {
                    self.warn(separator.span, |_| Lexical::NamedVariadicMacro);
                    return self.end_variadic_list();
                }
                Kind::EndOfDirective => return self.fail(separator.span, Lexical::UnclosedParameterList),
                _ => return self.fail(separator.span, Lexical::ExpectedParameterComma),
            }
        }
    }

    fn end_variadic_list(&mut self) -> Option<Form> {
        match self.lexer.next_in_line() {
            token if token.kind == Kind::RightParen => Some(Form::Variadic),
            token => self.fail(token.span, Lexical::UnclosedParameterList),
        }
    }

    /// The replacement list of a macro, which is read now if it has not been.
    #[inline]
    pub(super) fn body(&mut self, id: MacroId) -> Run {
        match self.macros[id].body {
            Body::Tokens(run) => run,
            Body::Unread(offset) => self.read_body(id, offset),
        }
    }

    fn read_body(&mut self, id: MacroId, offset: u32) -> Run {
        let (text, base) = self.source_map.file_at(offset);
        let interrupted = std::mem::replace(&mut self.lexer.input, Input::at(text, base, offset));
        let run = self.replacement_tokens(self.macros[id].parameters);
        self.lexer.input = interrupted;
        self.macros[id].body = Body::Tokens(run);
        run
    }

    /// Adds the rest of the line to the table of tokens, with the parameters marked.
    fn replacement_tokens(&mut self, parameters: Run) -> Run {
        let start = self.macros.tokens.len();
        loop {
            let mut token = self.lexer.next_in_line();
            if token.kind == Kind::EndOfDirective {
                return Run::new(start, self.macros.tokens.len());
            }
            if let Some(index) = self.macros.tokens[parameters.range()].iter().position(|it| it.symbol == token.symbol)
            {
                token.symbol = Symbol(index as u32);
                token.flags |= Flags::PARAMETER;
            }
            self.macros.tokens.push(token);
        }
    }

    /// Reads a replacement list, checks its constraints and marks its operators.
    fn replacement_list(&mut self, form: Form, parameters: Run) -> Option<Run> {
        let run = self.replacement_tokens(parameters);
        let Some(&first) = self.macros.tokens[run.range()].first() else { return Some(run) };
        if form == Form::Object && !first.follows_space() {
            self.report(first.span, Lexical::NoSpaceAfterMacroName);
        }
        self.check_pastes(run)?;
        // Where the `__VA_OPT__` that we are in ends.
        let mut optional_end = 0;
        for at in run.range() {
            let token = self.macros.tokens[at];
            let next = self.macros.tokens.get(at + 1).copied();
            let is_optional = |token: Token| form == Form::Variadic && is_word(token, names::VA_OPT);
            let is_operator = match token.kind {
                Kind::HashHash => true,
                Kind::Hash if form == Form::Object => false,
                Kind::Hash if next.is_some_and(|it| it.flags.contains(Flags::PARAMETER) || is_optional(it)) => true,
                Kind::Hash if self.options.language == Language::Assembly => false,
                Kind::Hash => return self.fail(next.unwrap_or(token).span, Lexical::StringizeNonParameter),
                _ if is_optional(token) && at < optional_end => return self.fail(token.span, Lexical::NestedVaOpt),
                _ if is_optional(token) => {
                    optional_end = self.check_optional(at)?;
                    true
                }
                _ => {
                    self.check_replacement_token(token)?;
                    false
                }
            };
            let is_pasted = next.is_some_and(|next| next.kind == Kind::HashHash);
            self.macros.tokens[at]
                .flags
                .set(Flags::OPERATOR, is_operator || is_pasted && token.flags.contains(Flags::PARAMETER));
        }
        Some(run)
    }

    fn check_replacement_token(&mut self, token: Token) -> Option<()> {
        if is_word(token, names::VA_ARGS) || is_word(token, names::VA_OPT) {
            self.warn(token.span, |this| Lexical::MisplacedVariadicName { name: this.name(token.symbol) });
        }
        if token.flags.contains(Flags::PARAMETER) { Some(()) } else { self.check_not_poisoned(token) }
    }

    /// 6.10.3.3p1: `##` has an operand on each side.
    fn check_pastes(&mut self, run: Run) -> Option<()> {
        let tokens = &self.macros.tokens[run.range()];
        let ends = [(tokens.first().copied(), "start"), (tokens.last().copied(), "end")];
        match ends.into_iter().find(|(token, _)| token.is_some_and(|token| token.kind == Kind::HashHash)) {
            Some((Some(token), side)) => self.fail(token.span, Lexical::PasteAtEdge { side }),
            _ => Some(()),
        }
    }

    /// C23 6.10.5.2: checks the `__VA_OPT__` at `at`, and gives the position of its closing parenthesis.
    fn check_optional(&mut self, at: usize) -> Option<usize> {
        let span = self.macros.tokens[at].span;
        let Some(close) = closing_parenthesis(&self.macros.tokens, at + 1) else {
            return self.fail(span, Lexical::MalformedVaOpt);
        };
        self.check_pastes(Run::new(at + 2, close)).map(|()| close)
    }

    /// 6.10.3p2: a macro may be defined again only with the same parameters, tokens and separation.
    fn check_redefinition(&mut self, name: Token, previous: MacroId, new: MacroId) {
        let (old_span, new_span) = (self.macros[previous].span, self.macros[new].span);
        if let Form::Builtin(builtin) = self.macros[previous].form {
            if builtin.counts_as_defined() {
                self.warn(name.span, |_| Lexical::BuiltinMacroChanged { change: "redefining" });
            }
        } else if !self.files.current.presumed.is_system
            && self.source_map.text(old_span) != self.source_map.text(new_span)
            && self.definition_text(name.symbol, previous) != self.definition_text(name.symbol, new)
        {
            let kind = Lexical::MacroRedefined { name: self.name(name.symbol) };
            let old_name = Span { end: old_span.start + (name.span.end - name.span.start), ..old_span };
            self.report(name.span, kind).note(old_name, "previous definition is here");
        }
    }

    /// A definition as `-dM` shows it after `#define `: on one line, with each separation a single space.
    pub(in crate::preprocessor) fn definition_text(&mut self, name: Symbol, id: MacroId) -> Vec<u8> {
        let body = self.body(id);
        let (Macro { form, parameters, .. }, spellings) = (self.macros[id], self.lexer.context.interner.spellings());
        let parameters = &self.macros.tokens[parameters.range()];
        let mut text = spellings.bytes(name).to_vec();
        if form != Form::Object {
            let named =
                parameters.iter().map(|it| if it.kind == Kind::Ellipsis { b"" } else { spellings.bytes(it.symbol) });
            text.push(b'(');
            text.extend(named.collect::<Vec<&[u8]>>().join(&b','));
            text.extend_from_slice(if form == Form::Variadic { b"...)" } else { b")" });
        }
        text.push(b' ');
        for (index, &token) in self.macros.tokens[body.range()].iter().enumerate() {
            text.extend((index > 0 && token.follows_space()).then_some(b' '));
            let is_parameter = token.flags.contains(Flags::PARAMETER);
            let symbol = if is_parameter { parameters[token.symbol.index()].symbol } else { token.symbol };
            text.extend_from_slice(Token { symbol, ..token }.spelling(spellings));
        }
        text
    }
}

fn is_word(token: Token, word: Symbol) -> bool {
    token.symbol == word && !token.flags.contains(Flags::PARAMETER)
}

/// The position of the `)` that matches the token at `open`, if that is a `(`.
pub(in crate::preprocessor) fn closing_parenthesis(tokens: &[Token], open: usize) -> Option<usize> {
    tokens.get(open).filter(|token| token.kind == Kind::LeftParen)?;
    let mut depth = 0;
    let distance = tokens[open..].iter().position(|token| {
        depth += i32::from(token.kind == Kind::LeftParen) - i32::from(token.kind == Kind::RightParen);
        depth == 0
    });
    distance.map(|distance| open + distance)
}
