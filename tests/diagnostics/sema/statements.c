struct point { int x; } point;
void conditions(void) {
    if (point) {} // expect-error
    switch (1.0) {} // expect-error
    break; // expect-error
    continue; // expect-error
    case 1:; // expect-error
    __attribute__((fallthrough)); // expect-error
}
void cases(int n) {
    switch (n) {
    case 1:
    case 1: // expect-error
    case 5 ... 7: // expect-error
    case 6:
    case n: // expect-error
    default:
    default:; // expect-error
    }
}
void nothing(void) { return 1; } // expect-error
int something(void) { return; } // expect-error
