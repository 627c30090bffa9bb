#define ID(x) x
int x = ID(1; // expect-error
int y;
