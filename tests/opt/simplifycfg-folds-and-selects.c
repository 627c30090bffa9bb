// flags: --passes=mem2reg,instcombine,simplifycfg
void never(void);
int constant(void) { int debug = 0; if (debug) never(); return 1; }
int magnitude(int x) { if (x < 0) x = -x; return x; }
int one_case(int x) { switch (x) { case 3: never(); } return x; }
