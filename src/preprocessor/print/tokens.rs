//! `-dump-tokens`: a line for each token, in clang's format.

use std::io::{self, Write};

use crate::lexer::{Flags, Kind, Token};
use crate::preprocessor::Preprocessor;
use crate::source::Span;

const SHOWN_FLAGS: [(Flags, &str); 3] = [
    (Flags::START_OF_LINE, " [StartOfLine]"),
    (Flags::LEADING_SPACE, " [LeadingSpace]"),
    (Flags::NO_EXPAND, " [ExpandDisabled]"),
];

impl Preprocessor<'_> {
    pub(super) fn print_tokens(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        for &token in self.output.iter().filter(|token| token.kind != Kind::Pragma) {
            write!(text, "{} '", self.kind_name(token))?;
            text.extend_from_slice(self.lexer.spelling(token));
            let flags = SHOWN_FLAGS.iter().filter(|(flag, _)| token.flags.contains(*flag) && token.kind != Kind::Eof);
            write!(
                text,
                "'\t{}\tLoc=<{}",
                flags.map(|&(_, name)| name).collect::<String>(),
                self.place_name(token.span)
            )?;
            if let Some(step) = self.source_map.macro_steps(token.span).first() {
                write!(text, " <Spelling={}>", self.place_name(step.spelled_at))?;
            }
            text.extend_from_slice(b">\n");
        }
        out.write_all(&text)
    }

    /// Clang has a kind for each encoding of a literal.
    fn kind_name(&self, token: Token) -> String {
        let encoding = match self.lexer.spelling(token) {
            _ if !matches!(token.kind, Kind::String | Kind::Character) => "",
            [b'L', ..] => "wide_",
            [b'u', b'8', ..] => "utf8_",
            [b'u', ..] => "utf16_",
            [b'U', ..] => "utf32_",
            _ => "",
        };
        [encoding, token.kind.name()].concat()
    }

    fn place_name(&self, span: Span) -> String {
        let location = self.source_map.locate(span);
        location.map(|it| format!("{}:{}:{}", it.path.display(), it.line, it.column)).unwrap_or_default()
    }
}
