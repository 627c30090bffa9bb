//! `#line` (C11 6.10.4), and the line markers that `-E` writes: `# 12 "file.h" 1 3`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, Token};
use crate::preprocessor::print::Transition;
use crate::preprocessor::{Language, Preprocessor};
use crate::source::Presumed;

impl Preprocessor<'_> {
    pub(super) fn line_directive(&mut self) -> Option<()> {
        let mut operands = self.operands();
        self.expand_operands(&mut operands);
        let (line, presumed, rest) = self.line_and_file(&operands, "#line")?;
        if !(1..=i32::MAX as u32).contains(&line) {
            self.report(operands[0].span, Lexical::LineOutOfRange);
        }
        if let [extra, _, ..] = rest {
            self.report(extra.span, Lexical::ExtraTokens { directive: "line" });
        }
        self.renumber(line, presumed, Transition::Rename);
        Some(())
    }

    /// The flags after the name are 1 for entering a file, 2 for returning to one, and 3 for a system header.
    pub(super) fn line_marker(&mut self, number: Token) -> Option<()> {
        let mut operands = Vec::new();
        self.read_operands(number, &mut operands);
        let (line, mut presumed, flags) = self.line_and_file(&operands, "line marker")?;
        let mut transition = Transition::Rename;
        presumed.is_system &= operands.len() == 2;
        for &flag in &flags[..flags.len() - 1] {
            match self.lexer.spelling(flag) {
                b"1" => (transition, presumed.depth) = (Transition::Enter, presumed.depth.saturating_add(1)),
                b"2" => (transition, presumed.depth) = (Transition::Return, presumed.depth.saturating_sub(1)),
                b"3" | b"4" => presumed.is_system = true,
                _ => return self.fail(flag.span, Lexical::InvalidLineMarkerFlag),
            }
        }
        if self.options.language == Language::C && !presumed.path.as_os_str().as_bytes().starts_with(b"<") {
            self.warn(number.span, |_| Lexical::LineMarker);
        }
        self.renumber(line, presumed, transition);
        Some(())
    }

    /// Reads a line number and perhaps a file name, and gives back the tokens that are left.
    fn line_and_file<'t>(
        &mut self,
        operands: &'t [Token],
        directive: &'static str,
    ) -> Option<(u32, Presumed, &'t [Token])> {
        // 6.10.4p3: the digits are decimal even after a leading zero.
        let digits = self.text(operands[0]).replace('\'', "");
        let Some(line) = digits.parse().ok().filter(|_| operands[0].kind == Kind::Number) else {
            return self.fail(operands[0].span, Lexical::InvalidLineNumber { directive });
        };
        let presumed = self.files.current.presumed.clone();
        if operands[1].kind == Kind::EndOfDirective {
            return Some((line, presumed, &operands[1..]));
        }
        let Some(name) = self.plain_string_bytes(&operands[1..2]) else {
            return self.fail(operands[1].span, Lexical::InvalidLineFile { directive });
        };
        Some((line, Presumed { path: Path::new(OsStr::from_bytes(&name)).into(), ..presumed }, &operands[2..]))
    }

    /// Makes the next line number `line` of `presumed`.
    fn renumber(&mut self, line: u32, presumed: Presumed, transition: Transition) {
        let start = self.lexer.next_line_offset();
        let line_shift = line.wrapping_sub(self.files.current.lines.line_at(start));
        self.files.current.presumed = Presumed { line_shift, ..presumed };
        self.start_region(start, transition);
    }
}
