// flags: --passes=mem2reg,dse
void use(int *);
void overwritten(int *p, int *q) { *p = 1; *q = 2; *p = 3; }
void before_return(void) { int x; use(&x); x = 1; }
void never_read(int i) { int a[4]; a[i] = 1; }
