// flags: --passes=mem2reg,instcombine,simplifycfg,globaldce
static int counter;
static void pong(void);
static void ping(void) { counter++; pong(); }
static void pong(void) { ping(); }
void entry(void) { int debug = 0; if (debug) ping(); }
