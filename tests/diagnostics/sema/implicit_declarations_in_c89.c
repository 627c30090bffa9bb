// flags: -std=gnu89 -Wall
int called(void) { return missing(1); } // expect-warning: -Wimplicit-function-declaration
int library(void) { return strlen("a"); } // expect-warning: -Wimplicit-function-declaration
untyped(void) { return 0; } // expect-warning: -Wimplicit-int
