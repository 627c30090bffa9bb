// flags: --passes=mem2reg,instcombine
extern int optional __attribute__((weak));
__attribute__((weak)) const int replaceable = 1;
int rounds_towards_zero(int x) { return x / 4; }
int may_be_absent(void) { return &optional != 0; }
int may_be_replaced(void) { const int *p = &replaceable; return *p; }
