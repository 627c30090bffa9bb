// flags: --passes=mem2reg,instcombine,simplifycfg
int guarded_division(int x, int y) { return y ? x / y : 0; }
int guarded_load(int *p) { return p ? *p : 0; }
void *label(void) { here: return &&here; }
void forever(void) { for (;;) {} }
