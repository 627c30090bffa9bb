typedef int ints __attribute__((vector_size(16)));
struct point { int x; } point;
union number { int i; float f; };
void casts(int *pointer) {
    (struct point)1; // expect-error
    (int)point; // expect-error
    (struct opaque)1; // expect-error
    (double)pointer; // expect-error
    (int *)1.0; // expect-error
    (ints)1; // expect-error
    (union number)pointer; // expect-error
}
