// flags: --passes=mem2reg,licm
int total, scale, values[100];
void product(int *p, int a, int b, int n) { do *p++ = a * b; while (--n); }
void sum(long n) { do total += values[n] * scale; while (--n); }
