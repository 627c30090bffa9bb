struct opaque;
int names(a, b); // expect-error
int stray(a) int a, b; { return a; } // expect-error
int initialized(a) int a = 1; { return a; } // expect-error
int untyped(a) { return a; } // expect-error
int twice(int a, int a); // expect-error
int with_void(int, void); // expect-error
int returns_array(void)[2]; // expect-error
void incomplete(struct opaque value) {} // expect-error
struct opaque result(void) {} // expect-error
void star(int array[*]) {} // expect-error
int prototyped(int);
int prototyped() { return 0; } // expect-error
int main(double count) { return 0; } // expect-error
