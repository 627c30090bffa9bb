//! What semantic analysis reports: broken constraints, and the warnings that fall out of checking types.

diagnostics! {
    Semantic {
        // Names.
        UndeclaredIdentifier { name: String, hint: String } => Error, "6.5.1p2", "use of undeclared identifier '{name}'{hint}";
        UndeclaredFunction { name: String } => DefaultError("implicit-function-declaration"), "6.5.1p2",
            "call to undeclared function '{name}'; ISO C99 and later do not support implicit function declarations";
        UndeclaredLibraryFunction { name: String, ty: String } => DefaultError("implicit-function-declaration"), "6.5.1p2",
            "call to undeclared library function '{name}' with type {ty}";
        ImplicitFunctionInC89 { name: String } => Off("implicit-function-declaration"), "", "implicit declaration of function '{name}'";
        ImplicitLibraryFunctionInC89 { name: String, ty: String } => Warning("implicit-function-declaration"), "",
            "implicitly declaring library function '{name}' with type {ty}";
        OutOfScopeFunction { name: String } => Extension("out-of-scope-function"), "6.5.1p2",
            "use of out-of-scope declaration of '{name}'";
        TypeAsExpression { name: String } => Error, "6.5.1p2", "'{name}' names a type where an expression is needed";
        PredefinedOutsideFunction => Warning("predefined-identifier-outside-function"), "",
            "predefined identifier is only valid inside function";
        OutsideFunction { what: &'static str } => Error, "", "{what} is not allowed outside a function";
        Deprecated { name: String, reason: String } => Warning("deprecated-declarations"), "", "'{name}' is deprecated{reason}";
        Unavailable { name: String, reason: String } => Error, "", "'{name}' is unavailable{reason}";
        StaticInInline { what: &'static str, name: String } => Pedantic("static-in-inline"), "6.7.4p3",
            "static {what} '{name}' is used in an inline function with external linkage";

        // Literals and constant expressions.
        ImplicitlyUnsignedLiteral => Extension("implicitly-unsigned-literal"), "6.4.4p2",
            "integer literal is too large to be represented in a signed integer type, interpreting as unsigned";
        FloatingLiteralRange { how: &'static str, ty: String } => Warning("literal-range"), "",
            "magnitude of floating-point constant too {how} for type {ty}";
        WideStringAsText => Error, "", "this string literal cannot have an encoding prefix";
        NotConstant => Error, "6.6p2", "expression is not a constant";
        NotIntegerConstant => Error, "6.6p6", "expression is not an integer constant expression";
        ConstantNotInteger { ty: String } => Error, "6.6p6", "integer constant expression must have integer type, not {ty}";
        FoldedConstant => Pedantic("gnu-folding-constant"), "6.6p6",
            "expression is not an integer constant expression; folding it to a constant is a GNU extension";
        StaticAssertion { reason: String } => Error, "6.7.10p2", "static assertion failed{reason}";

        // Postfix operators and generic selections.
        GenericNoMatch { ty: String } => Error, "6.5.1.1p2",
            "controlling expression type {ty} not compatible with any generic association type";
        GenericBadType { ty: String, why: &'static str } => Error, "6.5.1.1p2", "type {ty} in generic association {why}";
        GenericDuplicate { ty: String, earlier: String } => Error, "6.5.1.1p2",
            "type {ty} in generic association compatible with previously specified type {earlier}";
        NotSubscriptable => Error, "6.5.2.1p1", "subscripted value is not an array, pointer, or vector";
        SubscriptNotInteger => Error, "6.5.2.1p1", "array subscript is not an integer";
        SubscriptOfFunction { ty: String } => Error, "6.5.2.1p1", "subscript of pointer to function type {ty}";
        NotCallable { ty: String } => Error, "6.5.2.2p1", "called object type {ty} is not a function or function pointer";
        ArgumentCount { how: &'static str, bound: &'static str, expected: usize, given: usize } => Error, "6.5.2.2p2",
            "too {how} arguments to function call, expected {bound}{expected}, have {given}";
        OldStyleArgumentCount { how: &'static str, name: String } => Warning(""), "", "too {how} arguments in call to {name}";
        CallWithoutPrototype { name: String } => Warning("deprecated-non-prototype"), "",
            "passing arguments to {name} without a prototype is deprecated in all versions of C and is not supported in C23";
        IncompleteArgument { ty: String } => Error, "6.5.2.2p4", "argument type {ty} is incomplete";
        IncompleteResult { ty: String } => Error, "6.5.2.2p1, 6.9.1p3", "function has incomplete result type {ty}";
        MemberOfNonRecord { ty: String } => Error, "6.5.2.3p1", "member reference base type {ty} is not a structure or union";
        DotOnPointer { ty: String } => Error, "6.5.2.3p1", "member reference type {ty} is a pointer; did you mean to use '->'?";
        ArrowOnNonPointer { ty: String, hint: &'static str } => Error, "6.5.2.3p2", "member reference type {ty} is not a pointer{hint}";
        NoSuchMember { name: String, ty: String, hint: String } => Error, "6.5.2.3p1", "no member named '{name}' in {ty}{hint}";
        IncompleteDefinition { ty: String } => Error, "6.5.2.3p1", "incomplete definition of type {ty}";
        VariableLengthLiteral => Error, "6.5.2.5p1", "compound literal cannot be of variable-length array type";

        // Unary operators and casts.
        IncompleteValue { ty: String } => Error, "6.3.2.1p2", "incomplete type {ty} where a complete type is required";
        CannotStep { verb: &'static str, ty: String } => Error, "6.5.3.1p1", "cannot {verb} value of type {ty}";
        AddressOf { what: &'static str } => Error, "6.5.3.2p1", "address of {what} requested";
        AddressOfRvalue { ty: String } => Error, "6.5.3.2p1", "cannot take the address of an rvalue of type {ty}";
        DereferenceNonPointer { ty: String } => Error, "6.5.3.2p2", "indirection requires pointer operand ({ty} invalid)";
        InvalidUnaryOperand { ty: String } => Error, "6.5.3.3p1", "invalid argument type {ty} to unary expression";
        MeasureIncomplete { operator: &'static str, ty: String } => Error, "6.5.3.4p1",
            "invalid application of '{operator}' to an incomplete type {ty}";
        MeasureBitField { operator: &'static str } => Error, "6.5.3.4p1", "invalid application of '{operator}' to bit-field";
        MeasureSizeless { operator: &'static str, what: &'static str } => Pedantic("pointer-arith"), "6.5.3.4p1",
            "invalid application of '{operator}' to a {what} type";
        OffsetofRequires { what: &'static str, ty: String } => Error, "7.19p3", "offsetof requires {what} type, {ty} invalid";
        OffsetofBitField { name: String } => Error, "7.19p3", "cannot compute offset of bit-field '{name}'";
        ScalarRequired { ty: String } => Error, "6.5.4p2, 6.5.15p2", "used type {ty} where arithmetic or pointer type is required";
        CastToIncomplete { ty: String } => Error, "6.5.4p2", "cast to incomplete type {ty}";
        InvalidCast { from: String, to: String } => Error, "6.5.4p4", "cannot cast an expression of type {from} to {to}";
        InvalidVectorCast { from: String, to: String } => Error, "", "cannot reinterpret {from} as {to}";
        NoSuchUnionMember { ty: String } => Error, "", "cast to union type from type {ty} not present in union";
        CastToOwnRecord { ty: String } => Pedantic("pedantic"), "6.5.4p2", "ISO C forbids casting nonscalar type {ty} to the same type";
        CastToUnion => Pedantic("gnu-union-cast"), "6.5.4p2", "cast to union type is a GNU extension";

        // Binary and conditional operators.
        InvalidOperands { left: String, right: String } => Error, "6.5.5 to 6.5.14", "invalid operands to binary expression ({left} and {right})";
        VectorOperands { left: String, right: String } => Error, "", "cannot combine {left} and {right} as vectors";
        SubtractIncompatible { left: String, right: String } => Error, "6.5.6p3", "{left} and {right} are not pointers to compatible types";
        ArithmeticOnIncomplete { ty: String } => Error, "6.5.6p2", "arithmetic on a pointer to an incomplete type {ty}";
        GnuPointerArithmetic { what: &'static str } => Pedantic("gnu-pointer-arith"), "6.5.6p2",
            "arithmetic on a pointer to {what} is a GNU extension";
        CompareDistinctPointers { left: String, right: String } => Extension("compare-distinct-pointer-types"), "6.5.8p2, 6.5.9p2",
            "comparison of distinct pointer types ({left} and {right})";
        CompareFunctionAndVoid { left: String, right: String } => Pedantic("pedantic"), "6.5.9p2",
            "equality comparison between function pointer and void pointer ({left} and {right})";
        ComparePointerAndInteger { left: String, right: String } => Extension("pointer-integer-compare"), "6.5.9p2",
            "comparison between pointer and integer ({left} and {right})";
        OrderedPointerAndInteger { left: String, right: String } => Extension(""), "6.5.8p2",
            "ordered comparison between pointer and integer ({left} and {right})";
        OrderedPointerAndZero { left: String, right: String } => Pedantic("pedantic"), "6.5.8p2",
            "ordered comparison between pointer and zero ({left} and {right}) is an extension";
        OrderedFunctionPointers { left: String, right: String } => Extension("ordered-compare-function-pointers"), "6.5.8p2",
            "ordered comparison of function pointers ({left} and {right})";
        IncompatibleBranches { left: String, right: String } => Error, "6.5.15p3", "incompatible operand types ({left} and {right})";
        ConditionalPointerMismatch { left: String, right: String } => Extension("pointer-type-mismatch"), "6.5.15p3",
            "pointer type mismatch ({left} and {right})";
        ConditionalPointerAndInteger { left: String, right: String } => Extension("conditional-type-mismatch"), "6.5.15p3",
            "pointer/integer type mismatch in conditional expression ({left} and {right})";
        OneVoidBranch => Pedantic("pedantic"), "6.5.15p3", "ISO C forbids conditional expressions with only one void side";

        // Assignment.
        NotAssignable => Error, "6.5.16p2", "expression is not assignable";
        TypeNotAssignable { what: &'static str, ty: String } => Error, "6.5.16p2", "{what} type {ty} is not assignable";
        AssignToConst { what: &'static str, name: String, ty: String } => Error, "6.5.16p2",
            "cannot assign to {what} '{name}' with const-qualified type {ty}";
        AssignToConstMember { ty: String } => Error, "6.5.16p2", "cannot assign to {ty}, which has a const-qualified member";
        ReadOnly => Error, "6.5.16p2", "read-only variable is not assignable";
        IncompatibleTypes { action: String } => Error, "6.5.16.1p1", "{action}";
        IntConversion { direction: &'static str, action: String } => DefaultError("int-conversion"), "6.5.16.1p1",
            "incompatible {direction} conversion {action}";
        IncompatiblePointers { action: String } => DefaultError("incompatible-pointer-types"), "6.5.16.1p1",
            "incompatible pointer types {action}";
        IncompatibleFunctionPointers { action: String } => DefaultError("incompatible-function-pointer-types"), "6.5.16.1p1",
            "incompatible function pointer types {action}";
        DiscardsQualifiers { action: String, place: &'static str } => Extension("incompatible-pointer-types-discards-qualifiers"),
            "6.5.16.1p1", "{action} discards qualifiers{place}";
        PointerSign { action: String } => Extension("pointer-sign"), "6.5.16.1p1",
            "{action} converts between pointers to integer types with different sign";
        NonLiteralNull { ty: String } => Warning("non-literal-null-conversion"), "",
            "expression which evaluates to zero treated as a null pointer constant of type {ty}";
        FunctionAndVoidPointer { action: String } => Pedantic("pedantic"), "6.5.16.1p1",
            "{action} converts between void pointer and function pointer";

        // Builtins.
        UnknownBuiltin { name: String } => Error, "", "use of unknown builtin '{name}'";
        BuiltinNotCalled => Error, "", "builtin functions must be directly called";
        BuiltinArgument { wanted: &'static str, ty: String } => Error, "", "argument must be {wanted} ({ty} invalid)";
        ArgumentOutOfRange { value: i128, low: i128, high: i128 } => Error, "",
            "argument value {value} is outside the valid range [{low}, {high}]";
        IncompatibleLibraryRedeclaration { name: String } => Warning("incompatible-library-redeclaration"), "",
            "incompatible redeclaration of library function '{name}'";
        VaStartMisplaced { place: &'static str } => Error, "7.16.1.4p2", "'va_start' used {place}";
        VaStartNotLast => Warning("varargs"), "", "second argument to 'va_start' is not the last non-variadic parameter";
        VaStartPromoted => Warning("varargs"), "", "'va_start' is undefined for a parameter that is promoted or declared 'register'";
        VaArgOfArray { ty: String } => Error, "7.16.1.1p2", "no argument can have the type {ty} that 'va_arg' asks for";
        VaArgPromotable { ty: String, promoted: String } => Warning("varargs"), "",
            "second argument to 'va_arg' is of promotable type {ty}; arguments will be promoted to {promoted}";

        // Specifiers.
        ImplicitInt => DefaultError("implicit-int"), "6.7.2p2",
            "type specifier missing, defaults to 'int'; ISO C99 and later do not support implicit int";
        ImplicitIntInC89 => Off("implicit-int"), "", "type specifier missing, defaults to 'int'";
        MissingTypeSpecifier => Error, "6.7.2p2", "a type specifier is required for all declarations";
        MisplacedSpecifier { specifier: &'static str, subjects: &'static str } => Error, "6.7.1p3, 6.7.4p2",
            "'{specifier}' can only appear on {subjects}";
        InvalidStorageClass { place: &'static str } => Error, "6.7.1p7, 6.7.6.3p2, 6.9p2", "illegal storage class {place}";
        DeclaresNothing => Extension("missing-declarations"), "6.7p2", "declaration does not declare anything";
        UselessSpecifier => Warning("missing-declarations"), "", "storage class or qualifier ignored on this declaration";
        InvalidRestrict { ty: String } => Error, "6.7.3p2", "restrict requires a pointer to an object ({ty} is invalid)";
        InvalidAtomic { what: &'static str, ty: String } => Error, "6.7.2.4p3", "_Atomic cannot be applied to {what} type {ty}";
        QualifiedFunction { ty: String } => Warning("ignored-qualifiers"), "", "qualifier on function type {ty} has no effect";
        NoFloat128 => Error, "", "__float128 is not supported on this target";
        BitIntTooWide => Error, "", "_BitInt of bit sizes greater than 128 not supported";
        BitIntTooNarrow { minimum: i128 } => Error, "C23 6.7.3.1p4", "this _BitInt must have a bit size of at least {minimum}";
        CannotInfer => Error, "C23 6.7.10p2", "only a plain variable that is initialized by an expression can have its type inferred";
        InvalidConstexpr { wanted: &'static str } => Error, "C23 6.7.2p5", "a constexpr variable must have {wanted}";
        MisplacedAlignas => Error, "6.7.5p2", "'_Alignas' applies only to variables and members that are not registers or bit-fields";
        AlignmentNotPowerOfTwo => Error, "6.7.5p3", "requested alignment is not a power of 2";
        AlignmentTooLarge { limit: u32 } => Error, "6.7.5p3", "requested alignment is above the limit of {limit} bytes";
        AlignmentTooSmall { minimum: u32, ty: String } => Error, "6.7.5p4",
            "requested alignment is less than minimum alignment of {minimum} for type {ty}";
        ConflictingAlignment { new: u32, old: u32 } => Error, "6.7.5p7",
            "redeclaration has different alignment requirement ({new} vs {old})";
        DefinitionLacksAlignas => Error, "6.7.5p7", "'_Alignas' must be specified on definition if it is specified on any declaration";

        // Structures, unions and enumerations.
        WrongKindOfTag { name: String } => Error, "6.7.2.3p2", "use of '{name}' with tag type that does not match previous declaration";
        DifferentRedefinition { ty: String } => Error, "C23 6.7.3.4p1", "type {ty} has incompatible definitions";
        TagInPrototype { ty: String } => Warning("visibility"), "", "declaration of {ty} will not be visible outside of this function";
        DuplicateMember { name: String } => Error, "6.7p3", "duplicate member '{name}'";
        IncompleteMember { ty: String } => Error, "6.7.2.1p3", "field has incomplete type {ty}";
        FunctionMember { name: String } => Error, "6.7.2.1p3", "field '{name}' declared as a function";
        BitFieldType { ty: String } => Error, "6.7.2.1p5", "bit-field has non-integral type {ty}";
        NegativeBitWidth { width: i128 } => Error, "6.7.2.1p4", "bit-field has negative width ({width})";
        NamedZeroWidth { name: String } => Error, "6.7.2.1p4", "named bit-field '{name}' has zero width";
        BitFieldTooWide { width: i128, limit: u8 } => Error, "6.7.2.1p4",
            "width of bit-field ({width} bits) exceeds the width of its type ({limit} bits)";
        FlexibleArrayNotLast { name: String } => Error, "6.7.2.1p3", "flexible array member '{name}' is not at the end of struct";
        LoneFlexibleArray => Pedantic("gnu-empty-struct"), "6.7.2.1p3",
            "flexible array member in a union or an otherwise empty struct is a GNU extension";
        NestedFlexibleArray { ty: String } => Pedantic("flexible-array-extensions"), "6.7.2.1p3",
            "{ty} may not be nested in a struct or an array due to flexible array member";
        VariableSizedMember { ty: String } => Extension("gnu-variable-sized-type-not-at-end"), "6.7.2.1p3",
            "field with variable sized type {ty} not at the end of a struct is a GNU extension";
        EmptyRecord => Pedantic("gnu-empty-struct"), "", "a struct or union without named members is a GNU extension";
        AnonymousRecord => Pedantic("c11-extensions"), "", "anonymous structs and unions are a C11 extension";
        ForwardEnum => Pedantic("pedantic"), "6.7.2.3p3", "ISO C forbids forward references to 'enum' types";
        WideEnumerator => Pedantic("c23-extensions"), "6.7.2.2p2", "enumerator value which exceeds the range of 'int' is a C23 extension";
        EnumeratorOutOfRange { ty: String } => Error, "C23 6.7.3.3p5", "enumerator value is not representable in {ty}";
        EnumTooLarge => Extension("enum-too-large"), "", "enumeration values exceed range of largest integer";
        InvalidUnderlyingType { ty: String } => Error, "C23 6.7.3.3p4", "{ty} cannot be the underlying type of an enumeration";
        ConflictingUnderlyingType => Error, "C23 6.7.3.3p6", "enumeration redeclared with a different underlying type";
        MisplacedUnderlyingType => Error, "C23 6.7.3.3p7", "an underlying type needs a list of enumerators or a declaration of its own";

        // Declarators.
        TypeTooDeep { limit: u32 } => Fatal, "", "the type is nested more deeply than the limit of {limit} levels";
        TooLarge { what: &'static str, limit: u64 } => Error, "", "{what} is too large: the limit is {limit} bytes";
        ArrayOfFunctions { ty: String } => Error, "6.7.6.2p1", "array of functions of type {ty}";
        IncompleteElement { ty: String } => Error, "6.7.6.2p1", "array has incomplete element type {ty}";
        OveralignedElement { ty: String, size: u64, align: u32 } => Error, "",
            "size of array element of type {ty} ({size} bytes) isn't a multiple of its alignment ({align} bytes)";
        ArraySizeNotInteger { ty: String } => Error, "6.7.6.2p1", "size of array has non-integer type {ty}";
        NegativeArraySize => Error, "6.7.6.2p1", "array size is negative";
        ZeroArraySize => Pedantic("zero-length-array"), "6.7.6.2p1", "zero size arrays are an extension";
        FoldedArraySize => Extension("gnu-folding-constant"), "", "variable length array folded to constant array as an extension";
        VariableLengthArray => Off("vla"), "", "variable length array used";
        VariableLengthArrayInC89 => Pedantic("vla-extension"), "", "variable length arrays are a C99 feature";
        VariablyModified { what: &'static str } => Error, "6.7.6.2p2", "a variable length is not allowed in this {what}";
        ArrayModifier { what: &'static str } => Error, "6.7.6.2p1", "{what} is not allowed in the brackets of this array";
        InvalidResult { what: &'static str, ty: String } => Error, "6.7.6.3p1", "function cannot return {what} type {ty}";
        QualifiedResult { qualifiers: String } => Off("ignored-qualifiers"), "", "'{qualifiers}' type qualifier on return type has no effect";
        VoidParameter => Error, "6.7.6.3p10", "'void' must be the only parameter, with no name and no qualifier";
        IdentifierListInDeclaration => Error, "6.7.6.3p3", "a parameter list without types is only allowed in a function definition";
        NoPrototype => Pedantic("strict-prototypes"), "", "a function declaration without a prototype is deprecated in all versions of C";

        // Declarations and definitions.
        Redefinition { name: String, how: &'static str } => Error, "6.7p3", "redefinition of '{name}'{how}";
        ConflictingTypes { name: String } => Error, "6.7p4", "conflicting types for '{name}'";
        StorageMismatch { new: &'static str, old: &'static str, name: String } => Error, "6.2.2p7, 6.7.1p3",
            "{new} declaration of '{name}' follows {old} declaration";
        TypedefRedefinition { new: String, old: String } => Error, "6.7p3", "typedef redefinition with different types ({new} vs {old})";
        RepeatedTypedef { name: String } => Extension("typedef-redefinition"), "", "redefinition of typedef '{name}' is a C11 feature";
        IncompleteVariable { ty: String } => Error, "6.7p7", "variable has incomplete type {ty}";
        ArrayNeedsSize => Error, "6.7p7", "definition of variable with array type needs an explicit size or an initializer";
        TentativeArray => Warning("tentative-definition-array"), "", "tentative array definition assumed to have one element";
        TentativeNeverCompleted { ty: String } => Error, "6.9.2p2", "tentative definition has type {ty} that is never completed";
        IncompleteInternal { ty: String } => Pedantic("tentative-definition-incomplete-type"), "6.9.2p3",
            "tentative definition of variable with internal linkage has incomplete non-array type {ty}";
        ExternInitialized => Warning("extern-initializer"), "", "'extern' variable has an initializer";
        BlockExternInitialized => Error, "6.7.9p5", "declaration of block scope identifier with linkage cannot have an initializer";
        StaticLocalInInline => Extension("static-local-in-inline"), "6.7.4p3",
            "non-constant static local variable in inline function may be different in different files";
        UndefinedInternal { name: String } => Warning("undefined-internal"), "6.9p3", "'{name}' has internal linkage but is not defined";
        UnusedFunction { name: String } => Off("unused-function"), "", "unused function '{name}'";
        UnusedGlobal { name: String } => Off("unused-variable"), "", "unused variable '{name}'";
        UnusedConstant { name: String } => Off("unused-const-variable"), "", "unused variable '{name}'";
        UnusedTypedef { name: String } => Off("unused-local-typedef"), "", "unused typedef '{name}'";
        Shadow { what: &'static str } => Off("shadow"), "", "declaration shadows a {what}";
        InvalidMain { wanted: &'static str } => Error, "5.1.2.2.1p1", "'main' must {wanted}";
        MainResult => Extension("main-return-type"), "5.1.2.2.1p1", "return type of 'main' is not 'int'";
        UnusualMain { what: &'static str } => Warning("main"), "", "'main' should not {what}";
        MissingPrototype { name: String } => Off("missing-prototypes"), "", "no previous prototype for function '{name}'";
        OldStyleDefinition => Warning("deprecated-non-prototype"), "",
            "a function definition without a prototype is deprecated in all versions of C and is not supported in C23";
        NotAParameter { what: String } => Error, "6.9.1p6", "{what} does not declare a parameter in the list";
        UnnamedParameter => Extension("c23-extensions"), "6.9.1p5", "omitting the parameter name in a function definition is a C23 extension";

        // Attributes.
        UnknownAttribute { name: String } => Warning("unknown-attributes"), "", "unknown attribute '{name}' ignored";
        IgnoredAttribute { name: String } => Warning("ignored-attributes"), "", "'{name}' attribute does not apply here and is ignored";
        MisplacedAttribute { name: String, place: &'static str } => Error, "", "'{name}' attribute cannot be applied {place}";
        AttributeAfterDefinition => Warning("ignored-attributes"), "", "attribute declaration must precede definition";
        HotAndCold => Error, "", "'cold' and 'hot' attributes are not compatible";
        ConflictingVisibility => Error, "", "visibility does not match previous declaration";
        ConflictingSection => Warning("section"), "", "section does not match previous declaration";
        SectionTypeConflict { name: String, other: String } => Error, "", "'{name}' causes a section type conflict with '{other}'";
        UnsupportedAttribute { name: String } => Error, "", "'{name}' attribute is not supported";
        AttributeArguments { name: String, wanted: &'static str } => Error, "", "'{name}' attribute takes {wanted}";
        AttributeLinkage { name: &'static str, linkage: &'static str } => Error, "", "{name} declaration must have {linkage} linkage";
        ConflictingAsmLabel => Error, "", "conflicting asm label";
        AsmLabelAfterUse { what: &'static str } => Error, "", "cannot apply asm label to {what} after its first use";
        EmptyAsmLabel => Error, "", "cannot use an empty string literal in 'asm'";
        AsmLabelOnAutomatic => Warning(""), "", "ignored asm label on automatic variable";
        InvalidVectorElement { ty: String } => Error, "", "invalid vector element type {ty}";
        InvalidVectorSize { limit: u64 } => Error, "",
            "vector size must be a positive multiple of the element size, within the limit of {limit} bytes";

        // Initialisers.
        IllegalInitializer => Error, "6.7.9p3", "illegal initializer (only variables can be initialized)";
        VariableSizedInitialized => Error, "6.7.9p3", "variable-sized object may not be initialized";
        InitializerNotConstant => Error, "6.7.9p4", "initializer element is not a compile-time constant";
        ArrayInitializer { hint: &'static str } => Error, "6.7.9p16", "array initializer must be an initializer list{hint}";
        DesignatorMismatch { what: &'static str, ty: String } => Error, "6.7.9p6-7", "{what} designator cannot initialize type {ty}";
        DesignatorOutOfBounds { index: i128, ty: String } => Error, "6.7.9p2", "array designator index ({index}) is outside {ty}";
        EmptyDesignatorRange { first: u64, last: u64 } => Error, "", "array designator range [{first}, {last}] is empty";
        EmptyAggregateNeedsBraces => Error, "", "initializer for aggregate with no elements requires explicit braces";
        FlexibleArrayInitialized => Error, "6.7.2.1p18", "initialization of flexible array member is not allowed";
        GnuFlexibleArrayInitializer => Pedantic("gnu-flexible-array-initializer"), "", "flexible array initialization is a GNU extension";
        ExcessElements { what: &'static str } => Extension("excess-initializers"), "6.7.9p2", "excess elements in {what} initializer";
        StringTooLong => Extension("excess-initializers"), "6.7.9p2", "initializer-string for char array is too long";
        UnterminatedString => Off("unterminated-string-initialization"), "",
            "initializer-string leaves no room in the array for its null terminator";
        TooManyBraces => Extension("many-braces-around-scalar-init"), "", "too many braces around scalar initializer";
        BracedScalar => Warning("braced-scalar-init"), "", "braces around scalar initializer";
        InitializerOverrides => Warning("initializer-overrides"), "", "initializer overrides prior initialization of this subobject";
        MissingBraces => Off("missing-braces"), "", "suggest braces around initialization of subobject";
        MissingFieldInitializer { name: String } => Off("missing-field-initializers"), "", "missing field '{name}' initializer";

        // Statements.
        ConditionType { wanted: &'static str, ty: String } => Error, "6.8.4.1p1, 6.8.4.2p1, 6.8.5p2",
            "statement requires expression of {wanted} type ({ty} invalid)";
        MisplacedStatement { keyword: &'static str, place: &'static str } => Error, "6.8.1p2, 6.8.6.2p1, 6.8.6.3p1",
            "'{keyword}' statement not in {place} statement";
        DuplicateCase { value: String } => Error, "6.8.4.2p3", "duplicate case value '{value}'";
        DuplicateDefault => Error, "6.8.4.2p3", "multiple default labels in one switch";
        EmptyCaseRange => Warning(""), "", "empty case range specified";
        CaseOverflow { value: i128, converted: i128 } => Warning("switch"), "",
            "overflow converting case value to switch condition type ({value} to {converted})";
        MisplacedFallthrough => Error, "C23 6.7.13.6p1", "fallthrough attribute is only allowed on an empty statement in a switch";
        NonAutomaticInFor => Pedantic("c23-extensions"), "6.8.5p3", "declaring anything but a local variable in 'for' is a C23 extension";
        UndeclaredLabel { name: String } => Error, "6.8.6.1p1", "use of undeclared label '{name}'";
        LabelRedefinition { name: String } => Error, "6.8.1p3", "redefinition of label '{name}'";
        ProtectedScope { route: &'static str } => Error, "6.8.4.2p2, 6.8.6.1p1", "cannot jump from {route}";
        IndirectGotoWithoutTargets => Error, "", "indirect goto in function with no address-of-label expressions";
        ReturnWithValue { name: String } => DefaultError("return-mismatch"), "6.8.6.4p1", "void function '{name}' should not return a value";
        ReturnWithoutValue { name: String } => DefaultError("return-mismatch"), "6.8.6.4p1", "non-void function '{name}' should return a value";
        ReturnOfVoid { name: String } => Pedantic("pedantic"), "6.8.6.4p1", "void function '{name}' should not return void expression";
        InvalidConstraint { role: &'static str, constraint: String } => Error, "", "invalid {role} constraint '{constraint}' in asm";
        AsmLvalue => Error, "", "invalid lvalue in asm operand";
        UnknownRegister { name: String } => Error, "", "unknown register name '{name}' in asm";
        ClobberedOperand => Error, "", "asm-specifier for input or output variable conflicts with asm clobber list";
        DuplicateAsmName { name: String } => Error, "", "duplicate use of asm operand name '{name}'";
        OutputTiedTwice { index: u32 } => Error, "", "more than one input constraint matches the same output '{index}'";
        AsmAlternatives { count: usize, first: usize } => Error, "",
            "asm constraint has an unexpected number of alternatives: {count} vs {first}";
        InvalidAsmEscape { escape: String } => Error, "", "invalid operand or escape '{escape}' in inline asm string";
    }
}
