// Vectors smaller and larger than a register are computed, passed, swapped in loops and indexed.
#include <stdio.h>

#define EXERCISE(name, lane, count)                                                     \
    typedef lane name __attribute__((vector_size(count * sizeof(lane))));               \
    __attribute__((noinline)) static name mix_##name(name a, name b, int rounds) {      \
        while (rounds--) {                                                              \
            name old = a;                                                               \
            a = b, b = old;                                                             \
        }                                                                               \
        return (a + b) * b - a / b + -a;                                                \
    }                                                                                   \
    static void show_##name(void) {                                                     \
        name a, b;                                                                      \
        for (int i = 0; i < count; i++)                                                 \
            a[i] = 8 - i % 8, b[i] = 2 << i % 2;                                        \
        name c = mix_##name(a, b, 4);                                                   \
        printf("%g %g %d\n", (double)c[0], (double)c[count - 1], (int)(a > b)[count - 1]); \
    }

EXERCISE(bytes, signed char, 4) EXERCISE(words, unsigned short, 8) EXERCISE(halves, _Float16, 4)
EXERCISE(floats, float, 2) EXERCISE(doubles, double, 4) EXERCISE(ints, int, 16) EXERCISE(longs, long, 32)

typedef long addresses __attribute__((vector_size(16)));

int main(void) {
    show_bytes(), show_words(), show_halves(), show_floats(), show_doubles(), show_ints(), show_longs();
    addresses pair = {(long)main, (long)show_ints};
    printf("%d\n", pair[1] == (long)show_ints);
}
