typedef int T;
void f(void) {
    T * pointer;
    { int T; T * pointer; }
    T: T(parenthesized);
}
