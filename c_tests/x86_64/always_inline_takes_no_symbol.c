// An always_inline function may have the name of a routine that the compiler itself calls.
int printf(const char *, ...);

#define INLINE static inline __attribute__((always_inline))

static int calls;
INLINE void *memset(void *to, int byte, unsigned long size) { return calls++, __builtin_memset(to, byte, size); }
INLINE double floor(double x) { return __builtin_floor(x); }

int main(int count, char **arguments) {
    char text[1000] = {0};
    memset(text, 'a', count + 2);
    printf("%d %s %g\n", calls, text, floor(count + 0.5));
}
