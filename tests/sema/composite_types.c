int f();
int f(int (*)[]);
int f(int (*)[4]);
typedef const char *text;
text names[] = { "a", [4] = "e" };
