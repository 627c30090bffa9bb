// flags: -Wall -Wextra
void use(int);
void advance(int *);

void tests(int i, int n) {
    for (int k = 0; k < n; i++) use(k); // expect-warning: -Wfor-loop-analysis
    if (i ? 2 : 3) use(1); // expect-warning: -Wtautological-constant-compare
    if (i | 4) use(1); // expect-warning: -Wtautological-bitwise-compare
    if (i << 1) use(1); // expect-warning: -Wint-in-bool-context
    if (i |= 1) use(1); // expect-warning: -Wparentheses

    for (int k = 0; k < n; k++) use(k);
    for (int k = 0; k < n;) advance(&k);
    for (int k = 0; k < n; i++) if (i > 9) break;
    if (i ? 2 : 0) use(1);
    if (i & 4) use(1);
}
