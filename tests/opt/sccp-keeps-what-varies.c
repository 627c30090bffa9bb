// flags: --passes=mem2reg,sccp
int becomes_two(int n) {
    int x = 1;
    while (n--)
        if (x == 1) x = 2;
    return x;
}
int undefined_quotient(void) { int zero = 0; return 1 / zero; }
