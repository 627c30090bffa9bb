// flags: --passes=mem2reg,simplifycfg,loop-unroll,instcombine
void f(int, int);
void swaps(int a, int b) { int i = 0; do { f(a, b); int t = a; a = b; b = t; } while (++i < 3); }
void too_long(void) { int i = 0; do f(i, 0); while (++i < 1000); }
void unknown(int n) { int i = 0; do f(i, 0); while (++i < n); }
