//! Valid code that is probably a mistake.

diagnostics! {
    Suspicious {
        UnusedVariable { name: String } => Off("unused-variable"), "", "unused variable '{name}'";
        UnusedParameter { name: String } => Off("unused-parameter"), "", "unused parameter '{name}'";
        UnusedLabel { name: String } => Off("unused-label"), "", "unused label '{name}'";
        VariableOnlySet { name: String } => Off("unused-but-set-variable"), "", "variable '{name}' set but not used";
        ParameterOnlySet { name: String } => Off("unused-but-set-parameter"), "", "parameter '{name}' set but not used";
        UnusedValue => Warning("unused-value"), "", "expression result unused";
        UnusedLeftOperand => Warning("unused-value"), "", "left operand of comma operator has no effect";
        UnusedComparison { kind: &'static str } => Warning("unused-comparison"), "", "{kind} comparison result unused";
        UnusedPureCall { attribute: &'static str } => Warning("unused-value"), "",
            "ignoring return value of function declared with {attribute} attribute";
        UnusedResult => Warning("unused-result"), "",
            "ignoring return value of function declared with 'warn_unused_result' attribute";

        MissingReturn { when: &'static str } => Warning("return-type"), "6.9.1p12",
            "non-void function does not return a value{when}";
        NoreturnReturns => Warning("invalid-noreturn"), "6.7.4p8", "function declared 'noreturn' should not return";
        InfiniteRecursion => Off("infinite-recursion"), "", "all paths through this function will call itself";
        Uninitialized { name: String, place: &'static str } => Off("uninitialized"), "6.3.2.1p2",
            "variable '{name}' is uninitialized when used {place}";
        SometimesUninitialized { name: String, when: String } => Off("sometimes-uninitialized"), "6.3.2.1p2",
            "variable '{name}' is used uninitialized whenever {when}";
        ReturnsStackAddress { what: String } => Warning("return-stack-address"), "6.2.4p2",
            "address of stack memory associated with {what} returned";

        LoopNeverAdvances { name: String } => Off("for-loop-analysis"), "",
            "variable '{name}' used in loop condition not modified in loop body";
        ChoiceAlwaysTrue => Warning("tautological-constant-compare"), "",
            "converting the result of '?:' with integer constants to a boolean always evaluates to 'true'";
        OrAlwaysTrue => Off("tautological-bitwise-compare"), "", "bitwise or with non-zero value always evaluates to true";
        ShiftAsTruth => Off("int-in-bool-context"), "", "converting the result of '<<' to a boolean; did you mean '<'?";

        UnhandledEnumerators { list: String } => Warning("switch"), "", "{list} not handled in switch";
        CaseNotInEnum { ty: String } => Warning("switch"), "", "case value not in enumerated type {ty}";
        SwitchOnBoolean => Warning("switch-bool"), "", "switch condition has boolean value";

        DivisionByZero { operation: &'static str } => Warning("division-by-zero"), "6.5.5p5",
            "{operation} by zero is undefined";
        NegativeShiftCount => Warning("shift-count-negative"), "6.5.7p3", "shift count is negative";
        ShiftCountTooLarge => Warning("shift-count-overflow"), "6.5.7p3", "shift count >= width of type";
        ShiftOfNegative => Warning("shift-negative-value"), "6.5.7p4", "shifting a negative signed value is undefined";
        ShiftOverflows { needed: u32, ty: String, bits: u8 } => Warning("shift-overflow"), "6.5.7p4",
            "signed shift result requires {needed} bits to represent, but {ty} only has {bits} bits";
        ConstantOverflows { result: i128, ty: String } => Warning("integer-overflow"), "6.5p5",
            "overflow in expression; result is {result} with type {ty}";
        ConstantLogicalOperand { operator: &'static str } => Warning("constant-logical-operand"), "",
            "use of logical '{operator}' with constant operand";
        ComplementOfBoolean => Off("bool-operation"), "",
            "bitwise negation of a boolean expression; did you mean logical negation?";
        Unsequenced { what: &'static str, name: String } => Warning("unsequenced"), "6.5p2", "{what} to '{name}'";
        SelfAssignment { ty: String } => Off("self-assign"), "", "explicitly assigning value of variable of type {ty} to itself";
        XorAsPower { base: u64, exponent: u64, result: u64 } => Warning("xor-used-as-pow"), "",
            "result of '{base} ^ {exponent}' is {result}; did you mean exponentiation?";
        StringPlusCharacter => Warning("string-plus-char"), "", "adding 'char' to a string pointer does not append to the string";
        StringPlusInteger { ty: String } => Warning("string-plus-int"), "",
            "adding {ty} to a string does not append to the string";

        ConstantChanges { from: String, to: String, before: String, after: String } => Warning("constant-conversion"), "",
            "implicit conversion from {from} to {to} changes value from {before} to {after}";
        LiteralChanges { from: String, to: String, before: f64, after: f64 } => Warning("literal-conversion"), "",
            "implicit conversion from {from} to {to} changes value from {before} to {after}";
        LiteralOutOfRange { from: String, to: String } => Warning("literal-conversion"), "6.3.1.4p1",
            "implicit conversion of out of range value from {from} to {to} is undefined";
        BitFieldTruncates { from: String, before: i128, after: i128 } => Warning("bitfield-constant-conversion"), "",
            "implicit truncation from {from} to bit-field changes value from {before} to {after}";
        OneBitFieldTruncates { from: String } => Warning("single-bit-bitfield-constant-conversion"), "",
            "implicit truncation from {from} to a one-bit wide bit-field changes value from 1 to -1";
        EnumConversion { from: String, to: String } => Warning("implicit-enum-enum-cast"), "",
            "implicit conversion from enumeration type {from} to different enumeration type {to}";
        PointerToSmallInteger { from: String, to: String } => Warning("pointer-to-int-cast"), "6.3.2.3p6",
            "cast to smaller integer type {to} from {from}";
        VoidPointerToSmallInteger { from: String, to: String } => Warning("void-pointer-to-int-cast"), "6.3.2.3p6",
            "cast to smaller integer type {to} from {from}";
        SmallIntegerToPointer { from: String, to: String } => Warning("int-to-pointer-cast"), "",
            "cast to {to} from smaller integer type {from}";
        SmallIntegerToVoidPointer { from: String, to: String } => Warning("int-to-void-pointer-cast"), "",
            "cast to {to} from smaller integer type {from}";

        SignCompare { left: String, right: String } => Off("sign-compare"), "",
            "comparison of integers of different signs: {left} and {right}";
        ComparisonOutOfRange { constant: i128, other: String, result: bool } =>
            Warning("tautological-constant-out-of-range-compare"), "",
            "result of comparison of constant {constant} with {other} is always {result}";
        BooleanAtLimit { constant: i128, result: bool } => Warning("tautological-constant-compare"), "",
            "result of comparison of constant {constant} with expression of type 'bool' is always {result}";
        ArrayComparison { result: bool } => Warning("tautological-compare"), "", "array comparison always evaluates to {result}";
        EnumComparison { left: String, right: String } => Warning("enum-compare"), "",
            "comparison of different enumeration types ({left} and {right})";
        PointerAgainstCharacter => Warning("pointer-compare"), "",
            "comparing a pointer to a null character constant; did you mean to compare to NULL?";
        SelfComparison { result: bool } => Warning("tautological-compare"), "", "self-comparison always evaluates to {result}";
        OverlappingComparisons { kind: &'static str, result: bool } => Off("tautological-overlap-compare"), "",
            "{kind} comparisons always evaluate to {result}";
        BitwiseComparison { result: bool } => Off("tautological-bitwise-compare"), "",
            "bitwise comparison always evaluates to {result}";
        StringComparison => Warning("string-compare"), "",
            "result of comparison against a string literal is unspecified (use an explicit string comparison function instead)";
        AddressAlwaysTrue { what: String } => Warning("pointer-bool-conversion"), "",
            "address of {what} will always evaluate to 'true'";
        AddressNeverNull { what: String, relation: &'static str, result: bool } => Warning("tautological-pointer-compare"), "",
            "comparison of {what} {relation} to a null pointer is always {result}";

        AssignmentAsCondition => Warning("parentheses"), "",
            "using the result of an assignment as a condition without parentheses";
        ParenthesizedEquality => Warning("parentheses-equality"), "", "equality comparison with extraneous parentheses";
        ComparisonWithinBitwise { outer: &'static str, inner: &'static str } => Warning("parentheses"), "",
            "{outer} has lower precedence than {inner}; {inner} will be evaluated first";
        ArithmeticAsCondition { inner: &'static str } => Warning("parentheses"), "",
            "operator '?:' has lower precedence than '{inner}'; '{inner}' will be evaluated first";
        BitwiseAsCondition { inner: &'static str } => Warning("bitwise-conditional-parentheses"), "",
            "operator '?:' has lower precedence than '{inner}'; '{inner}' will be evaluated first";
        ChainedComparison { first: &'static str, second: &'static str } => DefaultError("parentheses"), "",
            "chained comparison 'X {first} Y {second} Z' does not behave the same as a mathematical expression";
        AndWithinOr => Off("logical-op-parentheses"), "", "'&&' within '||'";
        BitwiseWithinBitwise { outer: &'static str, inner: &'static str } => Off("bitwise-op-parentheses"), "",
            "'{inner}' within '{outer}'";
        AdditionWithinShift { outer: &'static str, inner: &'static str } => Warning("shift-op-parentheses"), "",
            "operator '{outer}' has lower precedence than '{inner}'; '{inner}' will be evaluated first";
        NotOnLeftOnly { what: &'static str } => Warning("logical-not-parentheses"), "",
            "logical not is only applied to the left hand side of this {what}";

        IndexPastEnd { index: i128, ty: String } => Warning("array-bounds"), "6.5.6p8",
            "array index {index} is past the end of the array (that has type {ty})";
        IndexBeforeStart { index: i128 } => Warning("array-bounds"), "6.5.6p8",
            "array index {index} is before the beginning of the array";
        CharSubscript => Off("char-subscripts"), "", "array subscript is of type 'char'";
        NullDereference => Warning("null-dereference"), "6.5.3.2p4",
            "indirection of non-volatile null pointer is undefined, and need not trap";
        SizeOfArrayParameter { pointer: String, array: String } => Warning("sizeof-array-argument"), "6.7.6.3p7",
            "sizeof on array function parameter will return size of {pointer} instead of {array}";
        SizeOfPointerDivided => Warning("sizeof-pointer-div"), "",
            "this 'sizeof' will return the size of the pointer, not the array itself";
        SizeOfPointerAsLength { function: String, pointee: String, pointer: String } => Warning("sizeof-pointer-memaccess"), "",
            "'{function}' call operates on objects of type {pointee} while the size is based on a different type {pointer}";
        SizeOfDecayedArray { pointer: String, array: String } => Warning("sizeof-array-decay"), "",
            "sizeof on pointer operation will return size of {pointer} instead of {array}";
        SizeOfWrongElement { element: String, divisor: String } => Warning("sizeof-array-div"), "",
            "expression does not compute the number of elements in this array; element type is {element}, not {divisor}";
        EffectInSizeOf => Warning("unevaluated-expression"), "6.5.3.4p2",
            "expression with side effects has no effect in an unevaluated context";
        BufferOverflows { function: String, room: u64, length: i128 } => Warning("fortify-source"), "",
            "'{function}' may overflow; destination buffer has size {room}, but size argument is {length}";
        LengthIsComparison { function: String } => Warning("memsize-comparison"), "", "size argument in '{function}' call is a comparison";
        AllocationTooSmall { size: i128, ty: String, needed: u64 } => Warning("alloc-size"), "",
            "allocation of insufficient size '{size}' for type {ty} with size '{needed}'";
        AbsoluteOfInteger { function: String } => Warning("absolute-value"), "",
            "using floating point absolute value function '{function}' when argument is of integer type";
        MemsetOfNothing => Warning("memset-transposed-args"), "",
            "'size' argument to memset is '0'; did you mean to transpose the last two arguments?";
        NullArgument => Warning("nonnull"), "", "null passed to a callee that requires a non-null argument";
        FreeOfNonHeap { name: String } => Warning("free-nonheap-object"), "7.22.3.3p2",
            "attempt to call free on non-heap object '{name}'";
        AbsoluteOfUnsigned { ty: String } => Warning("absolute-value"), "",
            "taking the absolute value of unsigned type {ty} has no effect";
        AbsoluteOfFloating { function: String } => Warning("absolute-value"), "",
            "using integer absolute value function '{function}' when argument is of floating point type";
        AbsoluteTruncates { function: String, from: String, to: String } => Warning("absolute-value"), "",
            "absolute value function '{function}' given an argument of type {from} but has parameter of type {to} which may cause truncation of value";

        FormatTypeMismatch { wanted: String, actual: String } => Warning("format"), "7.21.6.1p9",
            "format specifies type '{wanted}' but the argument has type {actual}";
        FormatFieldNotInt { field: &'static str, actual: String } => Warning("format"), "7.21.6.1p5",
            "field {field} should have type 'int', but argument has type {actual}";
        FormatLacksArguments => Warning("format-insufficient-args"), "7.21.6.1p2", "more '%' conversions than data arguments";
        FormatExtraArgument => Warning("format-extra-args"), "", "data argument not used by format string";
        FormatInvalidConversion { conversion: String } => Warning("format-invalid-specifier"), "7.21.6.1p9",
            "invalid conversion specifier '{conversion}'";
        FormatIncomplete => Warning("format"), "7.21.6.1p9", "incomplete format specifier";
        FormatMeaningless { part: String, conversion: char } => Warning("format"), "7.21.6.1p6",
            "{part} results in undefined behavior with '{conversion}' conversion specifier";
        FormatFlagIgnored { ignored: char, present: char } => Warning("format"), "7.21.6.1p6",
            "flag '{ignored}' is ignored when flag '{present}' is present";
        FormatEmpty => Warning("format-zero-length"), "", "format string is empty";
        FormatHasNull => Warning("format"), "", "format string contains '\\0' within the string body";
        FormatNotLiteral => Warning("format-security"), "", "format string is not a string literal (potentially insecure)";
    }
}
