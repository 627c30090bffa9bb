// flags: --passes=mem2reg,sccp
int stays_one(int n) {
    int x = 1;
    while (n--)
        if (x != 1) x = 2;
    return x;
}
