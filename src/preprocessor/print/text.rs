//! `-E`: tokens as text that reads back as the same tokens from the same lines, laid out as clang lays it out.

use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;

use super::spacing::would_merge;
use super::{Event, Transition, quoted};
use crate::lexer::{Flags, Interner, Kind, Token};
use crate::preprocessor::Preprocessor;
use crate::source::LineCounter;

/// A longer gap than this gets a line marker instead of empty lines.
const LONGEST_GAP: u32 = 8;

/// Output is written in pieces of about this size.
const WRITE_SIZE: usize = 48 * 1024;

/// The text of each punctuator, laid out as the interner keeps short spellings, and its length. Zeros for other kinds.
static PUNCTUATORS: [(u128, usize); 256] = {
    let (mut table, mut index) = ([(0, 0); 256], 0);
    while index < Kind::ALL.len() {
        if Kind::ALL[index].is_punctuator() {
            let (text, mut padded) = (Kind::ALL[index].text().as_bytes(), [0; 16]);
            padded.split_at_mut(text.len()).0.copy_from_slice(text);
            table[index] = (u128::from_le_bytes(padded), text.len());
        }
        index += 1;
    }
    table
};

struct Printer {
    buffer: Vec<u8>,
    line_markers: bool,
    /// The end of a line marker for the current file, up to its flags.
    file_name: Vec<u8>,
    is_system: bool,
    lines: LineCounter,
    line_shift: u32,
    /// The presumed number of the line being written.
    line: u32,
    state: Line,
    previous: Token,
}

/// What the line being written holds so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Empty,
    Tokens,
    Directive,
}

impl Preprocessor<'_> {
    pub(super) fn print_text(&mut self, out: &mut dyn Write, line_markers: bool) -> io::Result<()> {
        let mut printer = Printer {
            buffer: Vec::with_capacity(WRITE_SIZE * 4 / 3),
            line_markers,
            file_name: Vec::new(),
            is_system: false,
            lines: self.files.current.lines.clone(),
            line_shift: 0,
            line: 1,
            state: Line::Empty,
            previous: Token::default(),
        };
        self.for_each_batch(|preprocessor, events| {
            printer.batch(preprocessor, events);
            if printer.buffer.len() >= WRITE_SIZE {
                out.write_all(&printer.buffer)?;
                printer.buffer.clear();
            }
            Ok(())
        })?;
        printer.buffer.push(b'\n');
        out.write_all(&printer.buffer)
    }
}

impl Printer {
    fn batch(&mut self, preprocessor: &Preprocessor, events: &[Event]) {
        let mut tokens = &preprocessor.output[..];
        while let Some(&first) = tokens.first().filter(|first| first.kind != Kind::Eof) {
            let offset = preprocessor.source_map.file_start(first.span.start);
            let interner = &preprocessor.lexer.context.interner;
            if first.kind == Kind::Pragma {
                self.event(&events[first.symbol.index()], offset);
                tokens = &tokens[1..];
                continue;
            }
            let has_space = if first.flags.contains(Flags::START_OF_LINE) || self.state != Line::Tokens {
                self.start_line(first, offset)
            } else {
                needs_space(self.previous, first, interner)
            };
            let count = write_line(&mut self.buffer, tokens, has_space, interner);
            (self.previous, tokens) = (tokens[count - 1], &tokens[count..]);
        }
    }

    /// Moves to the line and column of a token. Tells whether a space must still go before it.
    #[inline]
    fn start_line(&mut self, token: Token, offset: u32) -> bool {
        self.move_to(offset, false);
        if std::mem::replace(&mut self.state, Line::Tokens) == Line::Tokens {
            return true;
        }
        let indentation = self.lines.indentation();
        self.buffer.resize(self.buffer.len() + indentation, b' ');
        // A `#` in the first column would read as a directive.
        indentation == 0 && (token.kind == Kind::Hash || token.flags.contains(Flags::LEADING_SPACE))
    }

    #[inline]
    fn move_to(&mut self, offset: u32, needs_own_line: bool) {
        let line = self.lines.line_at(offset).wrapping_add(self.line_shift);
        if needs_own_line || self.state == Line::Directive {
            self.end_line();
        }
        match line.wrapping_sub(self.line) {
            0 => return,
            1 => self.buffer.push(b'\n'),
            _ if !self.line_markers => self.end_line(),
            gap @ ..=LONGEST_GAP => self.buffer.resize(self.buffer.len() + gap as usize, b'\n'),
            _ => self.line_marker(line, ""),
        }
        (self.line, self.state) = (line, Line::Empty);
    }

    fn end_line(&mut self) {
        if std::mem::replace(&mut self.state, Line::Empty) != Line::Empty {
            self.buffer.push(b'\n');
            self.line = self.line.wrapping_add(1);
        }
    }

    fn line_marker(&mut self, line: u32, flag: &str) {
        self.end_line();
        self.line = line;
        if self.line_markers {
            let mut digits = itoa::Buffer::new();
            let ending = if self.is_system { " 3 4\n" } else { "\n" };
            for part in
                [b"# ", digits.format(line).as_bytes(), b" ", &self.file_name, flag.as_bytes(), ending.as_bytes()]
            {
                self.buffer.extend_from_slice(part);
            }
        }
    }

    #[inline(never)]
    fn event(&mut self, event: &Event, offset: u32) {
        match event {
            Event::Include if self.line_markers => self.move_to(offset, false),
            Event::Include => {}
            Event::Directive(text) => {
                self.move_to(offset, true);
                self.buffer.extend_from_slice(text);
                self.state = Line::Directive;
            }
            Event::Place { transition, presumed, lines } => {
                (self.lines, self.line_shift, self.is_system) =
                    (lines.clone(), presumed.line_shift, presumed.is_system);
                self.file_name = quoted(presumed.path.as_os_str().as_bytes());
                let line = self.lines.line_at(offset).wrapping_add(self.line_shift);
                match transition {
                    Transition::Enter => self.line_marker(line, " 1"),
                    Transition::Return => self.line_marker(line, " 2"),
                    Transition::Rename => self.line_marker(line, ""),
                    Transition::Silent => {}
                }
            }
        }
    }
}

/// Writes the first token and those after it on the same line, and tells how many that was.
#[inline(never)]
fn write_line(text: &mut Vec<u8>, tokens: &[Token], mut has_space: bool, interner: &Interner) -> usize {
    let mut count = 0;
    loop {
        let token = &tokens[count];
        // Copying a fixed number of bytes and then dropping some takes no branch that depends on the token.
        let start = text.len() + usize::from(has_space);
        text.push(b' ');
        text.truncate(start);
        match interner.entry(token.symbol).short_spelling().filter(|_| !token.flags.contains(Flags::DIGRAPH)) {
            Some((word, length)) => {
                let (punctuator, punctuator_length) = PUNCTUATORS[token.kind as usize];
                text.extend_from_slice(&(u128::from_le_bytes(word) | punctuator).to_le_bytes());
                text.truncate(start + length + punctuator_length);
            }
            None => text.extend_from_slice(token.spelling(interner.spellings())),
        }
        count += 1;
        match tokens.get(count) {
            Some(next) if !next.flags.contains(Flags::START_OF_LINE) => {
                has_space = needs_space(*token, *next, interner)
            }
            _ => break,
        }
    }
    count
}

/// Tokens that touched in the source need no space to stay apart.
#[inline(always)]
fn needs_space(left: Token, right: Token, interner: &Interner) -> bool {
    let had_space = right.flags.contains(Flags::LEADING_SPACE);
    let is_settled = had_space | (left.span.end == right.span.start);
    if is_settled { had_space } else { would_merge(left, right, interner.spellings()) }
}
