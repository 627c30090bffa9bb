// flags: --passes=mem2reg,function-attrs,gvn
int peek(int *p) { return *p; }
void poke(int *p) { *p = 0; }
__attribute__((weak)) int replaceable(int *p) { return *p; }
int reused(int *p) { *p = 1; peek(p); return *p; }
int written(int *p) { *p = 1; poke(p); return *p; }
int unknown(int *p) { *p = 1; replaceable(p); return *p; }
