// flags: --passes=mem2reg
void use(int *);
int escaped(void) { int x = 1; use(&x); return x; }
int watched(void) { volatile int x = 1; return x; }
int atomic(void) { _Atomic int x = 1; return x; }
