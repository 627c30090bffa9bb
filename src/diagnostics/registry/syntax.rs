//! What the parser reports.

diagnostics! {
    Syntax {
        TooDeep { limit: u32 } => Fatal, "", "the program is nested more deeply than the limit of {limit} levels";
        Expected { what: &'static str } => Error, "", "expected {what}";
        MissingToken { token: &'static str } => Error, "", "expected '{token}'";
        MissingIn { token: &'static str, place: &'static str } => Error, "", "expected '{token}' {place}";
        SemicolonBefore { token: &'static str } => Error, "", "unexpected ';' before '{token}'";
        Extraneous { token: &'static str } => Error, "", "extraneous '{token}', which closes nothing";

        UnexpectedTypeName { name: String } => Error, "", "unexpected type name '{name}': expected expression";
        TypeNeedsParentheses { keyword: &'static str } => Error, "",
            "expected parentheses around type name in {keyword} expression";
        DuplicateDefaultAssociation => Error, "6.5.1.1p2", "duplicate default generic association";

        UnknownTypeName { name: String } => Error, "", "unknown type name '{name}'";
        MissingTag { keyword: &'static str, name: String } => Error, "",
            "must use '{keyword}' tag to refer to type '{name}'";
        UnsupportedType { keyword: String } => Error, "", "'{keyword}' types are not supported";
        CannotCombine { previous: &'static str } => Error, "6.7.1p2, 6.7.2p2",
            "cannot combine with previous '{previous}' declaration specifier";
        InvalidSpecifiers { modifier: &'static str, base: &'static str } => Error, "6.7.2p2",
            "'{modifier} {base}' is invalid";
        CannotBeSigned { base: &'static str } => Error, "6.7.2p2", "'{base}' cannot be signed or unsigned";
        SpecifierInTypeName { what: &'static str } => Error, "", "a member or a type name cannot have a {what}";
        MemberWithoutType => Error, "", "a member requires a type specifier or qualifier";
        EmptyEnum => Error, "", "use of empty enum";
        LoneEllipsis => Error, "", "ISO C requires a named parameter before '...'";
        MisplacedAttributeList => Error, "C23 6.7.13.2p1", "an attribute list cannot appear here";
        DuplicateSpecifier { specifier: &'static str } => Warning("duplicate-decl-specifier"), "",
            "duplicate '{specifier}' declaration specifier";
        PlainComplex => Extension(""), "6.7.2p2",
            "plain '_Complex' requires a type specifier; assuming '_Complex double'";
        MissingLastSemicolon => Extension(""), "", "expected ';' at end of declaration list";

        NestedFunction => Error, "", "function definition is not allowed here";
        DeclarationAsBody => Error, "", "expected a statement; a declaration needs braces around it here";
        StrayElse => Error, "", "'else' without a previous 'if'";
        DuplicateAsmQualifier { qualifier: &'static str } => Error, "", "duplicate asm qualifier '{qualifier}'";
        EmptyBody { statement: &'static str } => Warning("empty-body"), "", "{statement} has empty body";
        DanglingElse => Warning("dangling-else"), "", "add explicit braces to avoid dangling else";
        MisleadingIndentation { keyword: &'static str } => Off("misleading-indentation"), "",
            "misleading indentation; statement is not part of the previous '{keyword}'";

        C23Extension { what: &'static str } => Extension("c23-extensions"), "", "{what} is a C23 extension";
        OldDesignator { what: &'static str } => Extension("gnu-designator"), "",
            "use of GNU {what} designator extension";
        AlignofExpression { keyword: String } => Extension("gnu-alignof-expression"), "",
            "'{keyword}' applied to an expression is a GNU extension";
        C99Feature { what: &'static str } => Pedantic("c99-extensions"), "", "{what} is a C99 extension";
        C11Feature { what: &'static str } => Pedantic("c11-extensions"), "", "{what} is a C11 extension";
        C23Feature { what: &'static str } => Pedantic("c23-extensions"), "", "{what} is not in ISO C before C23";
        C2yFeature { what: &'static str } => Pedantic("c2y-extensions"), "", "{what} is a C2y extension";
        LongLong => Pedantic("long-long"), "", "'long long' is an extension when C99 mode is not enabled";
        DeclarationAfterStatement => Pedantic("declaration-after-statement"), "",
            "mixing declarations and code is a C99 extension";
        BitInt => Pedantic("bit-int-extension"), "", "'_BitInt' in C17 and earlier is an extension";
        ExtraSemicolon { place: &'static str } => Pedantic("extra-semi"), "", "extra ';' {place}";
        EmptyTranslationUnit => Pedantic("empty-translation-unit"), "6.9p1",
            "ISO C requires a translation unit to contain at least one declaration";
        StatementExpression => Pedantic("gnu-statement-expression"), "", "use of GNU statement expression extension";
        OmittedOperand => Pedantic("gnu-conditional-omitted-operand"), "",
            "use of GNU ?: conditional expression extension, omitting middle operand";
        LabelAsValue { what: &'static str } => Pedantic("gnu-label-as-value"), "", "use of GNU {what} extension";
        ArrayRange => Pedantic("gnu-designator"), "", "use of GNU array range extension";
        AutoType => Pedantic("gnu-auto-type"), "", "'__auto_type' is a GNU extension";
        ComplexInteger => Pedantic("gnu-complex-integer"), "", "complex integer types are a GNU extension";
        Nullability => Pedantic("nullability-extension"), "", "a nullability specifier is a Clang extension";
    }
}
