//! Rescanning (C11 6.10.3.4): replacing the macros that replacement brings in.
//!
//! A replacement is built at the end of the output. Usually it names no macro, and that is all. Otherwise its tokens,
//! from the first such name on, move to a stack and are read back as a [`Frame`]. The macro is active while its frame
//! lasts; a name that is read while its macro is active is marked, and is never replaced afterwards.

use super::arguments::{Argument, Call};
use super::{Form, Run};
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, Kind, MacroId, Token, names};
use crate::preprocessor::{Preprocessor, limits};
use crate::source::Span;

/// Tokens on the stack that are waiting to be read.
#[derive(Debug)]
struct Frame {
    unread: Run,
    /// How much of the stack must stay as it is while the frame lasts.
    height: u32,
    /// The macro that they came from. `None` for an argument or a directive, past whose end nothing may be read.
    source: Option<MacroId>,
    /// What the token after them inherits.
    final_spacing: Flags,
}

#[derive(Debug, Default)]
pub struct Expander {
    frames: Vec<Frame>,
    /// The tokens of frames and of arguments.
    pub(super) stack: Vec<Token>,
    /// Those of every invocation that is being collected or substituted.
    pub(super) arguments: Vec<Argument>,
    /// The spacing of a macro that came to nothing, which the next token inherits.
    pub(super) owed_spacing: Flags,
    /// How many arguments are being replaced within each other.
    pub(super) argument_depth: usize,
    /// Whether `defined` is an operator.
    pub in_condition: bool,
    /// Whether an argument list is being read from the file.
    pub in_arguments: bool,
    pub(super) made_placemarker: bool,
    pub(super) synthesized_bytes: usize,
    /// The next value of `__COUNTER__`.
    pub(super) counter: u64,
}

impl Preprocessor<'_> {
    /// Replaces a macro whose name was read from the file, and all that it leads to.
    pub(in crate::preprocessor) fn expand_outermost(&mut self, name: Token) {
        let start = self.output.len();
        self.replace(name);
        self.rescan(0);
        self.lexer.input.carry(std::mem::take(&mut self.expander.owed_spacing));
        if self.is_stopped {
            self.output.truncate(start);
        } else if self.listing.is_some()
            && let Some(first) = self.output.get_mut(start).filter(|first| first.flags.contains(Flags::START_OF_LINE))
        {
            // `-E` puts the result where the name stood, even if it starts with an argument from a later line.
            first.span.start = name.span.start;
        }
    }

    /// Replaces the macros in the operands of a directive. The last token, which ends the line, stays last.
    pub(in crate::preprocessor) fn expand_operands(&mut self, tokens: &mut Vec<Token>) {
        let Some(first) = tokens.iter().position(|&token| self.may_expand(token)) else { return };
        let (end, height, start) = (tokens.pop(), self.expander.stack.len(), self.output.len());
        self.expander.stack.extend(tokens.drain(first..));
        self.expand_isolated(Run::new(height, self.expander.stack.len()));
        self.expander.stack.truncate(height);
        tokens.extend(self.output.drain(start..).chain(end));
    }

    /// Replaces the macros in tokens on the stack as if nothing came after them, and appends the result to the output.
    pub(super) fn expand_isolated(&mut self, tokens: Run) {
        let owed_outside = std::mem::take(&mut self.expander.owed_spacing);
        let outer_frames = self.expander.frames.len();
        let height = self.expander.stack.len() as u32;
        self.expander.frames.push(Frame { unread: tokens, height, source: None, final_spacing: Flags::empty() });
        self.rescan(outer_frames);
        self.expander.owed_spacing = owed_outside;
    }

    /// Reads frames to the output until only `outer_frames` are left.
    #[inline]
    fn rescan(&mut self, outer_frames: usize) {
        while let Some(frame) = self.expander.frames.get_mut(outer_frames..).and_then(<[Frame]>::last_mut) {
            if frame.unread.len() == 0 {
                self.expander.owed_spacing |= frame.final_spacing;
                self.pop_frame();
                continue;
            }
            let unread = &self.expander.stack[frame.unread.range()];
            let mut found = None;
            for &token in unread {
                frame.unread.start += 1;
                let token = Token { flags: token.flags | std::mem::take(&mut self.expander.owed_spacing), ..token };
                if self.lexer.definition(token.symbol).is_some() && !token.flags.contains(Flags::NO_EXPAND) {
                    found = Some(token);
                    break;
                }
                self.output.push(token);
            }
            if let Some(name) = found {
                self.replace(name);
            }
        }
    }

    fn pop_frame(&mut self) {
        if let Some(Frame { source: Some(id), .. }) = self.expander.frames.pop() {
            self.macros[id].is_active = false;
        }
    }

    #[inline]
    pub(super) fn may_expand(&self, token: Token) -> bool {
        self.lexer.definition(token.symbol).is_some() && !token.flags.contains(Flags::NO_EXPAND)
    }

    /// Makes one replacement, or puts the name out if it does not start an invocation.
    fn replace(&mut self, name: Token) {
        let Some(id) = self.lexer.definition(name.symbol).filter(|_| !self.is_stopped) else { return };
        if self.macros[id].is_active {
            return self.output.push(Token { flags: name.flags | Flags::NO_EXPAND, ..name });
        }
        let first_argument = self.expander.arguments.len();
        let form = self.macros[id].form;
        let call = match form {
            Form::Builtin(builtin) => return self.replace_builtin(name, builtin),
            Form::Object => Some(Call::without_arguments(name.span)),
            _ if self.next_is_left_paren() => self.collect_arguments(name, id),
            _ => return self.output.push(name),
        };
        let start = self.output.len();
        if call.is_none() {
            // A zero takes its place, so that an expression keeps its shape and the parser has no more to say.
            self.output.push(Token { kind: Kind::Number, symbol: names::ZERO, ..name });
        }
        let final_spacing = call.map_or(Flags::empty(), |call| self.substitute(id, call));
        self.expander.arguments.truncate(first_argument);
        self.expander.stack.truncate(self.expander.frames.last().map_or(0, |frame| frame.height as usize));
        match self.output.get_mut(start) {
            Some(first) => *first = first.spaced(name.flags),
            None => self.expander.owed_spacing |= name.flags & Flags::SPACING,
        }
        if let Some(distance) = self.output[start..].iter().position(|&token| self.may_expand(token)) {
            self.push_frame(id, start + distance, final_spacing);
        } else {
            self.expander.owed_spacing |= final_spacing;
        }
    }

    /// Takes back the output from `start` on, to be read again.
    fn push_frame(&mut self, id: MacroId, start: usize, final_spacing: Flags) {
        let Expander { frames, stack, .. } = &mut self.expander;
        let unread = Run::new(stack.len(), stack.len() + self.output.len() - start);
        stack.extend_from_slice(&self.output[start..]);
        self.output.truncate(start);
        frames.push(Frame { unread, height: unread.end, source: Some(id), final_spacing });
        self.macros[id].is_active = true;
    }

    /// Drops the replacements that are used up, and gives the frame that the next token must come from, if any.
    #[inline]
    fn frame_to_read(&mut self) -> Option<&mut Frame> {
        while self.expander.frames.last().is_some_and(|frame| frame.unread.len() == 0 && frame.source.is_some()) {
            self.pop_frame();
        }
        self.expander.frames.last_mut()
    }

    pub(super) fn is_reading_file(&self) -> bool {
        self.expander.frames.is_empty()
    }

    pub(super) fn innermost_macro_is_function_like(&self) -> bool {
        self.expander
            .frames
            .last()
            .and_then(|frame| frame.source)
            .is_some_and(|id| self.macros[id].form != Form::Object)
    }

    /// 6.10.3p10. As in other compilers, the search ends at a directive and at the end of a file.
    #[inline]
    pub(super) fn next_is_left_paren(&mut self) -> bool {
        match self.frame_to_read().map(|frame| frame.unread) {
            Some(unread) => {
                self.expander.stack[unread.range()].first().is_some_and(|token| token.kind == Kind::LeftParen)
            }
            None => self.lexer.peek() == Some(b'('),
        }
    }

    /// The next token as it is, or [`Kind::Eof`] at the end of a file, an argument or a directive.
    #[inline]
    pub(super) fn next_unreplaced(&mut self) -> Token {
        let Some(frame) = self.frame_to_read() else { return self.next_from_file() };
        let Some(position) = frame.unread.range().next() else { return Token::default() };
        frame.unread.start += 1;
        let mut token = self.expander.stack[position];
        if self.lexer.definition(token.symbol).is_some_and(|id| self.macros[id].is_active) {
            token.flags |= Flags::NO_EXPAND;
        }
        token
    }

    /// A shortcut for collecting an argument from a frame: moves to the stack, all at once, the tokens before the
    /// next that might end the argument or need a mark. `depth` counts the open parentheses.
    #[inline]
    pub(super) fn pass_on_plain_tokens(&mut self, depth: &mut u32) {
        let Expander { frames, stack, .. } = &mut self.expander;
        let Some(frame) = frames.last_mut() else { return };
        let mut end = frame.unread.start as usize;
        for token in &stack[frame.unread.range()] {
            let may_end = *depth == 0 && matches!(token.kind, Kind::Comma | Kind::RightParen);
            let is_active = self.lexer.definition(token.symbol).is_some_and(|id| self.macros[id].is_active);
            if may_end | is_active | (token.kind == Kind::Eof) | token.flags.contains(Flags::START_OF_LINE) {
                break;
            }
            *depth = *depth + u32::from(token.kind == Kind::LeftParen) - u32::from(token.kind == Kind::RightParen);
            end += 1;
        }
        stack.extend_from_within(frame.unread.start as usize..end);
        frame.unread.start = end as u32;
    }

    /// 6.10.3p11 leaves directives among arguments undefined. Real code has them, and expects them to be obeyed.
    fn next_from_file(&mut self) -> Token {
        loop {
            let token = self.lexer.next_token();
            match token.kind {
                Kind::Hash if token.flags.contains(Flags::START_OF_LINE) => {
                    self.warn(token.span, |_| Lexical::DirectiveInArguments);
                    self.expander.in_arguments = true;
                    self.directive(token);
                    self.expander.in_arguments = false;
                }
                Kind::Eof if self.files.current.is_resource && self.leave_file() => {}
                _ => return token,
            }
        }
    }

    /// Stops the compilation if replacement has run away.
    #[inline]
    pub(super) fn check_expansion_size(&mut self, invocation: Span) -> Option<()> {
        if self.output.len() + self.expander.stack.len() > limits::EXPANSION_TOKENS {
            let (what, limit) = ("tokens in the expansion of one macro", limits::EXPANSION_TOKENS);
            return self.stop(invocation, Lexical::LimitExceeded { what, limit });
        }
        Some(())
    }
}
