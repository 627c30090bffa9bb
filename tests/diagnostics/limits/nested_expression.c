#define TIMES_8(x) x x x x x x x x
int deep = TIMES_8(TIMES_8(TIMES_8(TIMES_8(TIMES_8(~))))) 0; // expect-error
