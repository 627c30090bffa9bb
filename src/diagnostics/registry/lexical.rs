//! What the lexer and the preprocessor report.

diagnostics! {
    Lexical {
        // Characters and comments.
        UnsupportedEncoding { encoding: &'static str, path: String } => Fatal, "",
            "{encoding} byte order mark detected in '{path}', but encoding is not supported";
        UnterminatedComment => Error, "6.4.9p1", "unterminated /* comment";
        NestedComment => Off("comment"), "", "'/*' within block comment";
        MultiLineComment => Off("comment"), "", "multi-line // comment";
        LineComment => Pedantic("comment"), "", "// comments are not allowed in this language";
        SpaceInSplice => Warning("backslash-newline-escape"), "", "backslash and newline separated by space";
        TrigraphIgnored => Warning("trigraphs"), "", "trigraph ignored";
        NullCharacter => Warning("null-character"), "", "null character ignored";
        UnicodeWhitespace { code: u32 } => Extension("unicode-whitespace"), "",
            "treating Unicode character <U+{code:04X}> as whitespace";
        UnexpectedCharacter { character: String } => Error, "6.4p2", "unexpected character {character}";
        NotUtf8 => Error, "", "source file is not valid UTF-8";
        UnterminatedLiteral { quote: &'static str } => Error, "6.4p2", "missing terminating {quote} character";
        UnmatchedQuote { quote: &'static str } => Extension("invalid-pp-token"), "", "missing terminating {quote} character";

        // Numbers.
        InvalidDigit { digit: char, base: &'static str } => Error, "6.4.4.1p1", "invalid digit '{digit}' in {base} constant";
        InvalidSuffix { suffix: String, constant: &'static str } => Error, "6.4p2",
            "invalid suffix '{suffix}' on {constant} constant";
        MisplacedDigitSeparator { side: &'static str } => Error, "", "digit separator cannot appear at {side} of digit sequence";
        IntegerTooLarge => Error, "6.4.4p2", "integer literal is too large to be represented in any integer type";
        EmptyExponent => Error, "6.4.4.2p1", "exponent has no digits";
        IncompleteHexadecimalFloat { part: &'static str } => Error, "6.4.4.2p1", "hexadecimal floating constant requires {part}";
        BinaryConstant => Pedantic("c23-extensions"), "", "binary integer literals are a C23 extension";
        BitPreciseConstant => Extension("c23-extensions"), "", "'_BitInt' suffix for literals is a C23 extension";
        LongLongConstant => Pedantic("long-long"), "", "'long long' is an extension when C99 mode is not enabled";
        HexadecimalFloat => Pedantic("c99-extensions"), "", "hexadecimal floating constants are a C99 feature";
        ImaginaryConstant => Pedantic("gnu-imaginary-constant"), "", "imaginary constants are a GNU extension";

        // Character constants and string literals.
        UnknownEscape { letter: String } => Extension("unknown-escape-sequence"), "", "unknown escape sequence '\\{letter}'";
        NonStandardEscape { letter: char } => Pedantic("pedantic"), "", "use of non-standard escape character '\\{letter}'";
        EscapeWithoutDigits { letter: char } => Error, "6.4.4.4p1", "\\{letter} used with no following hex digits";
        EscapeOutOfRange { base: &'static str } => Error, "6.4.4.4p9", "{base} escape sequence out of range";
        IncompleteUniversalName => Error, "6.4.3p1", "incomplete universal character name";
        InvalidUniversalName => Error, "6.4.3p2", "invalid universal character";
        BasicUniversalName { character: String } => Error, "6.4.3p2",
            "character '{character}' cannot be specified by a universal character name";
        IllegalEncoding { literal: &'static str } => Error, "", "illegal character encoding in {literal} literal";
        ForeignEncoding { literal: &'static str } => Extension("invalid-source-encoding"), "",
            "illegal character encoding in {literal} literal";
        EmptyCharacter => Error, "6.4.4.4p1", "empty character constant";
        CharacterTooLarge => Error, "", "character too large for enclosing character literal type";
        CharacterTooLong => Warning("multichar"), "", "character constant too long for its type";
        MultiCharacter => Warning("multichar"), "", "multi-character character constant";
        FourCharacters => Off("four-char-constants"), "", "multi-character character constant";
        WideMultiCharacter { kind: &'static str } => Error, "", "{kind} character literals may not contain multiple characters";
        MixedStringPrefixes => Error, "6.4.5p2", "unsupported non-standard concatenation of string literals";
    }
}
