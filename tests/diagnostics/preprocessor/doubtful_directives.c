// flags: -Wdate-time
#warning take care // expect-warning: -W#warnings
#include_next <stddef.h> // expect-warning: -Winclude-next-outside-header
char *today = __DATE__; // expect-warning: -Wdate-time
