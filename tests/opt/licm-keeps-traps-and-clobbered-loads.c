// flags: --passes=mem2reg,licm
void call(void);
int guarded(int *p, int d, int n) { int x = 0; do if (n & 1) x += *p + 7 / d; while (--n); return x; }
int after_exit(int d, int n) { int x = 0; do { call(); x += 7 / d; } while (--n); return x; }
void aliased(int *p, int *q, int n) { do q[n] = *p; while (--n); }
void spins(volatile int *flag) { while (*flag) {} }
