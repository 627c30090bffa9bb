//! What is read before the main file: the predefined macros, then the command line's `-D`, `-U` and `-include`.
//!
//! All of it is text, read as any header is, so it needs no rules of its own.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use crate::preprocessor::print::Transition;
use crate::preprocessor::{Language, MacroOption, Options, Preprocessor};
use crate::source::{Presumed, Span, Text};

impl Preprocessor<'_> {
    /// The text that is entered last is read first.
    pub(super) fn enter_predefines(&mut self) {
        let options = self.options;
        if options.language == Language::Preprocessed {
            return;
        }
        self.enter_own_text("<command line>", command_line(options).into(), false);
        let mut macros = options.dialect.standard_macros(options.language == Language::Assembly);
        if options.system_macros {
            macros.push_str(&options.dialect.option_macros(&options.code_model));
        }
        self.enter_own_text("<built-in>", macros.into_bytes().into(), true);
        if options.system_macros {
            self.enter_own_text("<built-in>", options.dialect.target.macros().into(), true);
        }
    }

    fn enter_own_text(&mut self, name: &str, text: Text, is_system: bool) {
        // A file that `-include` names is one level deep, as if the main file had included it.
        let presumed = Presumed { path: Path::new(name).into(), line_shift: 0, is_system, depth: 0 };
        if self.enter(Arc::new(text), presumed, Span::NONE) {
            self.list_transition(self.lexer.input.offset(), Transition::Enter);
        }
    }
}

fn command_line(options: &Options) -> Vec<u8> {
    let mut text = Vec::new();
    for option in &options.macros {
        let (MacroOption::Define(argument) | MacroOption::Undefine(argument)) = option;
        let argument = argument.as_bytes();
        let line = &argument[..memchr::memchr2(b'\n', b'\r', argument).unwrap_or(argument.len())];
        let parts: [&[u8]; 4] = match (option, memchr::memchr(b'=', line)) {
            (MacroOption::Undefine(_), _) => [b"#undef ", line, b"", b""],
            (_, Some(equal)) => [b"#define ", &line[..equal], b" ", &line[equal + 1..]],
            (_, None) => [b"#define ", line, b" ", b"1"],
        };
        text.extend(parts.concat());
        // A comment keeps a final backslash from splicing the next line to this one.
        text.extend_from_slice(if line.trim_ascii_end().ends_with(b"\\") { b"/**/\n" } else { b"\n" });
    }
    for path in &options.forced_includes {
        text.extend([b"#include \"", path.as_os_str().as_bytes(), b"\"\n"].concat());
    }
    text
}
