void cases(int n) {
    switch (n) {
    case 2 ... 1:
    case 1L << 40:; // expect-warning: -Wswitch
    }
}
void narrow(signed char c) {
    switch (c) {
    case 255:; // expect-warning: -Wswitch
    }
}
