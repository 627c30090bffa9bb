// flags: --passes=mem2reg,loop-rotate,simplifycfg
void clear(int *p, long n) {
    for (long i = 0; i < n; i++)
        p[i] = 0;
}
