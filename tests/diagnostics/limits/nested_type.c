#define TIMES_8(x) x x x x x x x x
int TIMES_8(TIMES_8(TIMES_8(TIMES_8(*)))) deep; // expect-error
