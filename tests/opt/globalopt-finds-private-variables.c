// flags: --passes=mem2reg,globalopt,instcombine,gvn
static int never_written = 7, only_named;
int folded(void) { return never_written; }
int not_aliased(int *p) { only_named = 1; *p = 2; return only_named; }
