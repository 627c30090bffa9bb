typedef int type;
int missing_operand(void) { return 1 + ; } // expect-error
int unclosed(void) { return (1; } // expect-error
int type_as_value(void) { return 1 + type; } // expect-error
int bare_type(void) { return sizeof int; } // expect-error
int two_defaults(void) { return _Generic(1, default: 1, default: 2); } // expect-error
} // expect-error
