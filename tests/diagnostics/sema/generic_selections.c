int n;
void select(void) {
    _Generic(1.0, int: 1); // expect-error
    _Generic(1, int: 1, signed: 2); // expect-error
    _Generic(1, int(*)[n]: 1, default: 2); // expect-error
    _Generic(1, int(void): 1, default: 2); // expect-error
}
