// flags: --passes=mem2reg,simplifycfg,tailcallelim
int lends_a_local(int *p) { int x = *p - 1; return x ? lends_a_local(&x) : 0; }
int subtracts(int n) { return n ? n - subtracts(n - 1) : 0; }
__attribute__((weak)) int replaceable(int n) { return n ? replaceable(n - 1) : 0; }
