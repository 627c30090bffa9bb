// flags: -std=c89 -pedantic -Wno-comment
long wide = 1LL; /* expect-warning: -Wlong-long */
double hexadecimal = 0x1p4; /* expect-warning: -Wc99-extensions */
int binary = 0b1; /* expect-warning: -Wc23-extensions */
char escape = '\e'; /* expect-warning: -Wpedantic */
#define ANY(...) /* expect-warning: -Wvariadic-macros */
