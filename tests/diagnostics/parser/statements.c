void nested(void) { int inner(void) { return 0; } } // expect-error
void declaration_as_body(int n) { if (n) int local; } // expect-error
void stray_else(void) { else; } // expect-error
void repeated_qualifier(void) { __asm__ volatile volatile(""); } // expect-error
void early_semicolon(int n) { early_semicolon(n;); } // expect-error
void unfinished(void) { // expect-error
