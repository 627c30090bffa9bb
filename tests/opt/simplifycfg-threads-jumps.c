// flags: --passes=mem2reg,instcombine,simplifycfg,dce
void first(void), second(void);
void flag(int x) {
    int done = 0;
    if (x) { first(); done = 1; }
    if (done) second();
}
