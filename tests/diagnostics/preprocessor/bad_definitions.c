#define // expect-error
#define 3 // expect-error
#define defined // expect-error
#undef defined // expect-error
#define A(1) // expect-error
#define B(x y) // expect-error
#define C(x // expect-error
#define D(..., x) // expect-error
#define E(x, x) // expect-error
#define F(x) #y // expect-error
#define G ## x // expect-error
#define H x %:%: // expect-error
#define I(...) __VA_OPT__ // expect-error
#define J(...) __VA_OPT__(__VA_OPT__()) // expect-error
#define K(...) __VA_OPT__(## x) // expect-error
#define HASH # y
