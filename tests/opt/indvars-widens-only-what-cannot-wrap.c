// flags: --passes=mem2reg,indvars,instcombine
void widened(int *p, int n) { int i = 0; do p[i] = i; while (++i < n); }
void may_wrap(int *p, unsigned i) { do p[i] = 0; while (++i != 5); }
