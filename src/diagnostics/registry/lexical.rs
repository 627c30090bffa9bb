//! What the lexer and the preprocessor report.

diagnostics! {
    Lexical {
        UnterminatedComment => Error, "6.4.9p1", "unterminated /* comment";
    }
}
