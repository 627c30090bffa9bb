struct point { int x, y; } point, *pointer;
struct opaque *opaque;
struct opaque make(void);
int two(int, int), array[2], number, variadic(int, ...);
void subscripts(void) {
    number[0]; // expect-error
    array[1.0]; // expect-error
    two[0]; // expect-error
}
void calls(void) {
    number(); // expect-error
    two(1); // expect-error
    two(1, 2, 3); // expect-error
    variadic(1, (void)0); // expect-error
    make(); // expect-error
}
void members(void) {
    number.x; // expect-error
    pointer.x; // expect-error
    point->x; // expect-error
    point.z; // expect-error
    opaque->x; // expect-error
    (int[number]){0}; // expect-error
}
