void cases(int n) {
    switch (n) {
    case 2 ... 1:
    case 1L << 40:; // expect-warning: -Wswitch
    }
}
