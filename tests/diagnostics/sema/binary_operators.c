typedef int ints __attribute__((vector_size(16)));
struct point { int x; } point;
void binary(int *p, long *q, struct opaque *opaque, ints vector) {
    p + p; // expect-error
    1.0 % 2; // expect-error
    point == point; // expect-error
    point && 1; // expect-error
    p < 1.0; // expect-error
    p - q; // expect-error
    opaque + 1; // expect-error
    vector + 0.5; // expect-error
    1 ? point : 1; // expect-error
    point ? 1 : 2; // expect-error
}
