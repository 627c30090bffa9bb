// flags: -O1 --passes=mem2reg,lower-expect
void fail(void);
void rare(long x) { if (__builtin_expect(x, 0)) fail(); }
void usual(long x) { if (__builtin_expect(x, 1)) fail(); }
long unbranched(long x) { return __builtin_expect(x, 0); }
