// flags: --passes=mem2reg,instcombine,simplifycfg,instcombine
void hit(void);
void digit(int c) { if (c >= '0' && c <= '9') hit(); }
void neighbours(int c) { if (c == 1 || c == 2 || c == 3) hit(); }
void apart(int c) { if (c == 1 || c == 5) hit(); }
