// flags: -fPIC --passes=mem2reg,inline
int _setjmp(void *);
__attribute__((noinline)) static int refused(void) { return 1; }
__attribute__((weak)) int weak(void) { return 2; }
int interposable(void) { return 3; }
static int recursive(int n) { return recursive(n); }
static int returns_twice(void *buffer) { return _setjmp(buffer); }
static int variadic(int n, ...) { __builtin_va_list list; __builtin_va_start(list, n); return n; }
int all(void *p) { return refused() + weak() + interposable() + recursive(0) + returns_twice(p) + variadic(0); }
