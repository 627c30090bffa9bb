void first(void) { extern void hidden(void); }
void second(void) { hidden(); } // expect-warning: -Wout-of-scope-function
