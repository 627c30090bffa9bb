// flags: -fstack-clash-protection -fstack-protector-all
// Over-aligned locals and arguments, large frames and `alloca` share a frame without overlapping.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct aligned { _Alignas(64) long words[30]; };

__attribute__((noinline)) static int is_aligned(void *pointer, uintptr_t align) {
    void *volatile hidden = pointer;
    return (uintptr_t)hidden % align == 0;
}

__attribute__((noinline)) static long take(int a, int b, int c, int d, int e, int f, int g, struct aligned s, int h) {
    return a + b + c + d + e + f + g + h + s.words[0] + s.words[29] + (a ? 0 : is_aligned(&s, 64));
}

__attribute__((noinline)) static void grow(int size) {
    _Alignas(256) char page[20000];
    struct aligned s = {{[0] = 100, [29] = 200}};
    memset(page, 1, sizeof page);
    char *first = memset(__builtin_alloca(size), 2, size);
    long sum = take(1, 2, 3, 4, 5, 6, 7, s, 8);
    char *second = memset(__builtin_alloca_with_align(size, 8 * 128), 3, size);
    sum += take(1, 2, 3, 4, 5, 6, 7, s, 8);
    printf("%ld %d %d %d\n", sum, page[0] + page[19999] + first[0] + first[size - 1] + second[0] + second[size - 1],
           is_aligned(page, 256), is_aligned(second, 128));
}

int main(void) {
    printf("%ld\n", take(0, 0, 0, 0, 0, 0, 0, (struct aligned){{0}}, 0));
    grow(1);
    grow(50001);
}
