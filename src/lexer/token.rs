//! Tokens (C11 6.4): what kind each is, how it is spelled and where it stands.

use crate::source::{Span, Spellings, Symbol};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    /// The spelling of an identifier, keyword, number, character constant or string literal, quotes and prefix
    /// included. Empty for a punctuator. For [`Kind::Pragma`], an index into the pragmas of the token's batch.
    pub symbol: Symbol,
    pub kind: Kind,
    pub flags: Flags,
}

const _: () = assert!(size_of::<Token>() == 16);

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        const START_OF_LINE = 1;
        const LEADING_SPACE = 2;
        /// C11 6.10.3.4p2: a macro's name met during its own expansion is never replaced.
        const NO_EXPAND = 4;
        /// C11 6.4.6p3: spelled as `<:`, `%:` and so on, which only `#` and `-E` can tell.
        const DIGRAPH = 8;
        /// In a macro's replacement list: a parameter, whose position takes the place of the symbol.
        const PARAMETER = 16;
        /// In a macro's replacement list: `#`, `##` or `__VA_OPT__`, or the token before a `##`.
        const OPERATOR = 32;
        /// The flags that tell what stands between a token and the one before.
        const SPACING = Self::START_OF_LINE.bits() | Self::LEADING_SPACE.bits();
    }
}

impl Token {
    pub fn new(kind: Kind, symbol: Symbol, span: Span) -> Self {
        Token { span, symbol, kind, flags: Flags::empty() }
    }

    /// The text of the token, without line splices.
    pub fn spelling(self, spellings: &Spellings) -> &[u8] {
        match self.kind {
            Kind::Pragma => b"#pragma",
            kind if !kind.is_punctuator() => spellings.bytes(self.symbol),
            kind if !self.flags.contains(Flags::DIGRAPH) => kind.text().as_bytes(),
            Kind::LeftBracket => b"<:",
            Kind::RightBracket => b":>",
            Kind::LeftBrace => b"<%",
            Kind::RightBrace => b"%>",
            Kind::Hash => b"%:",
            _ => b"%:%:",
        }
    }

    /// Whether white space or a line break comes before the token.
    pub fn follows_space(self) -> bool {
        self.flags.intersects(Flags::SPACING)
    }

    /// The token with the spacing of `flags` in place of its own.
    pub fn spaced(self, flags: Flags) -> Token {
        Token { flags: self.flags.difference(Flags::SPACING) | (flags & Flags::SPACING), ..self }
    }
}

/// Defines [`Kind`] from rows of `Variant "text in messages" "name in dumps"`.
macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident $text:literal $($name:literal)?,)*) => {
        /// The alternative spellings of a keyword or punctuator share a kind.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            #[default]
            $($(#[$doc])* $variant,)*
        }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$variant,)*];

            /// The usual spelling of a punctuator or keyword; a description of any other kind.
            pub const fn text(self) -> &'static str {
                const TEXTS: &[&str] = &[$($text,)*];
                TEXTS[self as usize]
            }

            /// What `-dump-tokens` calls the kind, as clang does.
            pub fn name(self) -> &'static str {
                [$([$($name,)? $text][0],)*][self as usize]
            }
        }
    };
}

kinds! {
    /// The last token of the last batch.
    Eof "end of file" "eof",
    Identifier "identifier",
    /// A preprocessing number (6.4.8), not yet known to be a valid constant.
    Number "numeric constant" "numeric_constant",
    Character "character constant" "char_constant",
    String "string literal" "string_literal",
    /// A pragma that the parser acts on.
    Pragma "#pragma" "pragma",
    /// A character or unterminated literal that is no token of C. It has been reported already.
    Unknown "invalid token" "unknown",
    /// The line break that ends a directive. It never leaves the preprocessor.
    EndOfDirective "end of line" "eod",
    /// C11 6.10.3.3p2: stands for an empty argument while a macro is replaced. It never leaves the preprocessor.
    Placemarker "placemarker",

    LeftBracket "[" "l_square",
    RightBracket "]" "r_square",
    LeftParen "(" "l_paren",
    RightParen ")" "r_paren",
    LeftBrace "{" "l_brace",
    RightBrace "}" "r_brace",
    Dot "." "period",
    Arrow "->" "arrow",
    PlusPlus "++" "plusplus",
    MinusMinus "--" "minusminus",
    Amp "&" "amp",
    Star "*" "star",
    Plus "+" "plus",
    Minus "-" "minus",
    Tilde "~" "tilde",
    Bang "!" "exclaim",
    Slash "/" "slash",
    Percent "%" "percent",
    LessLess "<<" "lessless",
    GreaterGreater ">>" "greatergreater",
    Less "<" "less",
    Greater ">" "greater",
    LessEqual "<=" "lessequal",
    GreaterEqual ">=" "greaterequal",
    EqualEqual "==" "equalequal",
    BangEqual "!=" "exclaimequal",
    Caret "^" "caret",
    Pipe "|" "pipe",
    AmpAmp "&&" "ampamp",
    PipePipe "||" "pipepipe",
    Question "?" "question",
    Colon ":" "colon",
    /// One token in every dialect, as in clang, so an `asm` operand list must read it as two colons.
    ColonColon "::" "coloncolon",
    Semicolon ";" "semi",
    Ellipsis "..." "ellipsis",
    Equal "=" "equal",
    StarEqual "*=" "starequal",
    SlashEqual "/=" "slashequal",
    PercentEqual "%=" "percentequal",
    PlusEqual "+=" "plusequal",
    MinusEqual "-=" "minusequal",
    LessLessEqual "<<=" "lesslessequal",
    GreaterGreaterEqual ">>=" "greatergreaterequal",
    AmpEqual "&=" "ampequal",
    CaretEqual "^=" "caretequal",
    PipeEqual "|=" "pipeequal",
    Comma "," "comma",
    Hash "#" "hash",
    HashHash "##" "hashhash",

    Auto "auto",
    Break "break",
    Case "case",
    Char "char",
    Const "const",
    Continue "continue",
    Default "default",
    Do "do",
    Double "double",
    Else "else",
    Enum "enum",
    Extern "extern",
    Float "float",
    For "for",
    Goto "goto",
    If "if",
    Inline "inline",
    Int "int",
    Long "long",
    Register "register",
    Restrict "restrict",
    Return "return",
    Short "short",
    Signed "signed",
    Sizeof "sizeof",
    Static "static",
    Struct "struct",
    Switch "switch",
    Typedef "typedef",
    Union "union",
    Unsigned "unsigned",
    Void "void",
    Volatile "volatile",
    While "while",
    Alignas "_Alignas",
    Alignof "_Alignof",
    Atomic "_Atomic",
    Bool "_Bool",
    Complex "_Complex",
    Generic "_Generic",
    Imaginary "_Imaginary",
    Noreturn "_Noreturn",
    StaticAssert "_Static_assert",
    ThreadLocal "_Thread_local",
    Func "__func__",

    BitInt "_BitInt",
    Constexpr "constexpr",
    /// `_Decimal32`, `_Decimal64` or `_Decimal128`.
    Decimal "_Decimal64",
    False "false",
    Nullptr "nullptr",
    True "true",
    Typeof "typeof",
    TypeofUnqual "typeof_unqual",

    Asm "asm",
    Attribute "__attribute__" "__attribute",
    AutoType "__auto_type",
    Extension "__extension__",
    Float16 "_Float16",
    Float128 "__float128",
    Function "__FUNCTION__",
    GnuAlignof "__alignof__" "__alignof",
    GnuThread "__thread",
    Imag "__imag__" "__imag",
    Int128 "__int128",
    Label "__label__",
    /// `_Nonnull`, `_Nullable` or `_Null_unspecified`.
    Nullability "_Nullable",
    PrettyFunction "__PRETTY_FUNCTION__",
    Real "__real__" "__real",
    BuiltinChooseExpr "__builtin_choose_expr",
    BuiltinConvertVector "__builtin_convertvector",
    BuiltinOffsetof "__builtin_offsetof",
    BuiltinTypesCompatible "__builtin_types_compatible_p",
    BuiltinVaArg "__builtin_va_arg",
}

impl Kind {
    pub const fn is_punctuator(self) -> bool {
        Kind::LeftBracket as u8 <= self as u8 && self as u8 <= Kind::HashHash as u8
    }

    /// Whether the token is an identifier to the preprocessor, which knows no keywords.
    pub fn is_name(self) -> bool {
        self == Kind::Identifier || self.is_keyword()
    }

    pub fn is_keyword(self) -> bool {
        self >= Kind::Auto
    }
}
