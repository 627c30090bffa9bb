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
        TrigraphConverted { replacement: char } => Extension("trigraphs"), "", "trigraph converted to '{replacement}' character";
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

        // Directives.
        LimitExceeded { what: &'static str, limit: usize } => Fatal, "", "exceeded the limit of {limit} {what}";
        UnknownDirective { suggestion: String } => Error, "6.10p1", "invalid preprocessing directive{suggestion}";
        ExtraTokens { directive: &'static str } => Extension("extra-tokens"), "", "extra tokens at end of #{directive} directive";
        C23Directive { name: String } => Pedantic("c23-extensions"), "", "#{name} is a C23 extension";
        ExtensionDirective { name: String } => Pedantic("gnu-include-next"), "", "#{name} is a language extension";
        UserError { message: String } => Error, "", "{message}";
        UserWarning { message: String } => Warning("#warnings"), "", "{message}";
        InvalidIdent => Error, "", "invalid #ident directive";
        InvalidLineNumber { directive: &'static str } => Error, "6.10.4p5", "{directive} directive requires a simple digit sequence";
        InvalidLineFile { directive: &'static str } => Error, "6.10.4p1", "invalid filename for {directive} directive";
        LineOutOfRange => Pedantic("gnu-zero-line-directive"), "", "#line number is not between 1 and 2147483647";
        InvalidLineMarkerFlag => Error, "", "invalid flag in line marker directive";
        LineMarker => Pedantic("gnu-line-marker"), "", "this style of line directive is a GNU extension";

        // Conditional inclusion.
        StrayConditional { name: String } => Error, "6.10p1", "#{name} without #if";
        GroupAfterElse { name: String } => Error, "6.10p1", "#{name} after #else";
        UnterminatedConditional => Error, "6.10p1", "unterminated conditional directive";
        ExpectedValue => Error, "6.10.1p1", "expected value in expression";
        ExpectedInCondition { expected: String } => Error, "6.10.1p1", "expected {expected} in preprocessor expression";
        InvalidConditionOperand => Error, "6.10.1p1", "invalid token at start of a preprocessor expression";
        InvalidConditionOperator => Error, "6.10.1p1", "token is not a valid binary operator in a preprocessor subexpression";
        FloatingInCondition => Error, "6.10.1p1", "floating point literal in preprocessor expression";
        UndefinedFunctionMacro { name: String } => Error, "6.10.1p1", "function-like macro '{name}' is not defined";
        ConditionDividesByZero { operation: &'static str } => Error, "6.6p4", "{operation} by zero in preprocessor expression";
        ConditionOverflows => Warning("integer-overflow"), "", "integer overflow in preprocessor expression";
        ImplicitlyUnsignedInCondition => Extension("implicitly-unsigned-literal"), "",
            "integer literal is too large to be represented in a signed integer type, interpreting as unsigned";
        UndefinedInCondition { name: String } => Off("undef"), "", "'{name}' is not defined, evaluates to 0";
        DefinedFromMacro => Warning("expansion-to-defined"), "", "macro expansion producing 'defined' has undefined behavior";
        DefinedFromFunctionMacro => Pedantic("expansion-to-defined"), "",
            "macro expansion producing 'defined' has undefined behavior";

        // Headers and resources.
        HeaderNotFound { path: String } => Fatal, "6.10.2p1", "'{path}' file not found";
        UnreadableHeader { path: String, reason: String } => Fatal, "", "cannot open file '{path}': {reason}";
        ExpectedHeaderName => Error, "6.10.2p4", "expected \"FILENAME\" or <FILENAME>";
        EmptyHeaderName => Error, "6.4.7p1", "empty filename";
        IncludeInArguments => Error, "", "embedding a #include directive within macro arguments is not supported";
        IncludeNextInMainFile => Warning("include-next-outside-header"), "",
            "#include_next in primary source file; will search from start of include path";
        UnknownEmbedParameter { name: String } => Error, "", "unknown embed preprocessor parameter '{name}'";
        MalformedEmbedParameter { name: String } => Error, "", "malformed or repeated embed parameter '{name}'";

        // Definitions of macros.
        MacroNameMissing => Error, "6.10p1", "macro name missing";
        MacroNameNotIdentifier => Error, "6.10p1", "macro name must be an identifier";
        DefinedAsMacroName => Error, "6.10.8p2", "'defined' cannot be used as a macro name";
        BuiltinMacroChanged { change: &'static str } => Extension("builtin-macro-redefined"), "", "{change} builtin macro";
        MacroRedefined { name: String } => Extension("macro-redefined"), "6.10.3p2", "'{name}' macro redefined";
        NoSpaceAfterMacroName => Extension("c99-extensions"), "6.10.3p3", "ISO C99 requires whitespace after the macro name";
        InvalidParameter => Error, "6.10p1", "invalid token in macro parameter list";
        ExpectedParameterComma => Error, "6.10p1", "expected comma in macro parameter list";
        UnclosedParameterList => Error, "6.10p1", "missing ')' in macro parameter list";
        DuplicateParameter { name: String } => Error, "6.10.3p6", "duplicate macro parameter name '{name}'";
        VariadicMacro => Pedantic("variadic-macros"), "", "variadic macros are a C99 feature";
        NamedVariadicMacro => Pedantic("variadic-macros"), "", "named variadic macros are a GNU extension";
        MisplacedVariadicName { name: String } => Pedantic("variadic-macros"), "6.10.3p5",
            "{name} can only appear in the expansion of a variadic macro";
        StringizeNonParameter => Error, "6.10.3.2p1", "'#' is not followed by a macro parameter";
        PasteAtEdge { side: &'static str } => Error, "6.10.3.3p1", "'##' cannot appear at {side} of macro expansion";
        MalformedVaOpt => Error, "", "__VA_OPT__ must be followed by tokens in parentheses";
        NestedVaOpt => Error, "", "__VA_OPT__ cannot be nested within its own replacement tokens";

        // Uses of macros.
        MacroArgumentCount { fault: &'static str } => Error, "6.10.3p4",
            "too {fault} arguments provided to function-like macro invocation";
        UnterminatedInvocation => Error, "6.10.3p4", "unterminated function-like macro invocation";
        InvocationReachesEnd => Fatal, "6.10.3p4", "unterminated function-like macro invocation";
        VariadicArgumentsOmitted => Pedantic("variadic-macro-arguments-omitted"), "6.10.3p4",
            "passing no argument for the '...' parameter of a variadic macro is a C23 extension";
        DirectiveInArguments => Pedantic("embedded-directive"), "",
            "embedding a directive within macro arguments has undefined behavior";
        InvalidPaste { text: String } => DefaultError("invalid-token-paste"), "6.10.3.3p3",
            "pasting formed '{text}', an invalid preprocessing token";
        StringizedBackslash => Warning("invalid-pp-token"), "", "invalid string literal, ignoring final '\\'";
        PoisonedIdentifier => Error, "", "attempt to use a poisoned identifier";
        ExpectedAfter { expected: &'static str, after: String } => Error, "", "missing {expected} after '{after}'";
        MalformedQuery { name: String, operand: &'static str } => Error, "", "'{name}' requires {operand} in parentheses";
        QueryOutsideDirective { name: String } => Error, "", "'{name}' must be used within a preprocessing directive";
        DateTime => Off("date-time"), "", "expansion of date or time macro is not reproducible";

        // Pragmas.
        MalformedPragmaOperator => Error, "6.10.9p1", "_Pragma takes a parenthesized string literal";
        UnknownPragma => Off("unknown-pragmas"), "", "unknown pragma ignored";
        UnsupportedPragma { name: String } => Error, "", "'#pragma {name}' is not supported";
        MalformedPragma { name: String } => Warning("ignored-pragmas"), "", "malformed '#pragma {name}' ignored";
        UnmatchedPop { name: &'static str } => Warning("ignored-pragmas"), "", "'#pragma {name}' has no matching push";
        HeaderPragmaInMainFile { name: &'static str } => Warning("pragma-once-outside-header"), "",
            "'#pragma {name}' has no effect in the main file";
        PragmaMessage { message: String } => Warning("#pragma-messages"), "", "{message}";
    }
}
