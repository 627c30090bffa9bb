#define SAME (1 + 2)
#define SAME (1  /* spacing may differ in amount */ +  2)
#define SAME (1+2) // expect-warning: -Wmacro-redefined
#define RENAMED(a) a
#define RENAMED(b) b // expect-warning: -Wmacro-redefined
#define TIGHT+1 // expect-warning: -Wc99-extensions
#undef SAME and more // expect-warning: -Wextra-tokens
#undef __DATE__ // expect-warning: -Wbuiltin-macro-redefined
#define __TIME__ "noon" // expect-warning: -Wbuiltin-macro-redefined
