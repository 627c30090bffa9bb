// flags: -Wall -Wextra
#include <assert.h>
#include <stdlib.h>
enum side { LEFT, RIGHT };

int never(void) {
} // expect-warning: -Wreturn-type
int sometimes(int x) { if (x) return 1;
} // expect-warning: -Wreturn-type
int loop_with_exit(int x) { while (1) { if (x) break; }
} // expect-warning: -Wreturn-type
int endless(int x) { for (;;) if (x++) return 1; }
int aborts(int x) { if (x) return 1; abort(); }
int asserts(int x) { if (x) return 1; assert(0 && "cannot be"); }
int exhaustive(enum side s) { switch (s) { case LEFT: return 0; case RIGHT: return 1; } }
int once(void) { do { return 1; } while (0); }
int jumps(int x) { again: if (x--) goto again; else return 0; }
int unreachable(void) { __builtin_unreachable(); }

_Noreturn void falls_out(int x) { if (x) abort();
} // expect-warning: -Winvalid-noreturn
_Noreturn void returns(void) { return; } // expect-warning: -Winvalid-noreturn

int forever(int n) { return n ? forever(n - 1) : forever(n + 1); } // expect-warning: -Winfinite-recursion
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

char *buffer(void) { char text[8] = ""; return text + 1; } // expect-warning: -Wreturn-stack-address
int *parameter(int x) { return &x; } // expect-warning: -Wreturn-stack-address
int *either(int c, int *p) { return c ? p : &c; } // expect-warning: -Wreturn-stack-address
int *literal(void) { return &(int){ 1 }; } // expect-warning: -Wreturn-stack-address
int *through_pointer(int *p) { return &p[1]; }
