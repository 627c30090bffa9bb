// flags: -std=c23
struct { unsigned narrow : 3; } bits;
auto promoted = (char)1 + (char)1;
auto balanced = 1u + 1L;
auto literal = 0x80000000;
typeof(+bits.narrow) by_width;
typeof(1 ? (const int *)0 : (volatile int *)0) qualified;
typeof("text") string;
typeof(1.0f * 1.0i) complex;
