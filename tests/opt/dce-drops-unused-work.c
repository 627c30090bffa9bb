// flags: --passes=mem2reg,dce
int square(int) __attribute__((const));
void unused(int *p, int n) {
    int counter = 0;
    while (n--)
        counter += *p + square(n);
}
