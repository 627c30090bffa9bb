// flags: --passes=mem2reg,dse
void call(void);
int read_by_alias(int *p, int *q) { *p = 1; int x = *q; *p = 2; return x; }
void read_by_callee(int *p) { *p = 1; call(); *p = 2; }
void watched(volatile int *p) { *p = 1; *p = 2; }
void partly(int *p) { *p = 1; *(char *)p = 2; }
void on_one_path(int *p, int c) { *p = 1; if (c) *p = 2; }
