// flags: --passes=mem2reg,gvn
void call(void);
int other_type(int *p, float *q) { *p = 1; *q = 0; return *p; }
int after_call(int *p) { int x = *p; call(); return x + *p; }
int watched(volatile int *p) { return *p + *p; }
int after_acquire(int *p, int *flag) { int x = *p; __atomic_load_n(flag, __ATOMIC_ACQUIRE); return x + *p; }
int after_barrier(int *p) { int x = *p; __asm__ volatile("" ::: "memory"); return x + *p; }
int written_in_loop(int *p, int *q) { *p = 1; while (*p) *q = 0; return 0; }
