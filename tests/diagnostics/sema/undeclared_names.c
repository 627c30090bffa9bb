int counter;
int misspelt(void) { return countr; } // expect-error
int called(void) { return missing(1); } // expect-error
int library(void) { return strlen("a"); } // expect-error
int unknown_builtin(void) { return __builtin_nothing(); } // expect-error
void *builtin_address = __builtin_trap; // expect-error
int gone __attribute__((unavailable("use counter")));
int use_of_gone(void) { return gone; } // expect-error
int at_file_scope = ({ 1; }); // expect-error
void *label_at_file_scope = &&nowhere; // expect-error
