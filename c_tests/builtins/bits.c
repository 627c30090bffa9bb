// The builtins that count and move bits, on values that are not constants.
#include <stdio.h>

int main(void) {
    volatile unsigned word = 0x00f01200;
    volatile unsigned long wide = 0x0102030405060700;
    volatile int negative = -256, zero = 0;
    printf("%d %d %d %d\n", __builtin_clz(word), __builtin_ctz(word), __builtin_clzl(wide), __builtin_ctzll(wide));
    printf("%d %d %d\n", __builtin_popcount(word), __builtin_popcountl(wide), __builtin_parity(word | 1));
    printf("%d %d %d %d\n", __builtin_ffs(word), __builtin_ffs(zero), __builtin_clrsb(negative), __builtin_clrsb(zero));
    printf("%x %x %lx\n", __builtin_bswap16(word), __builtin_bswap32(word), __builtin_bswap64(wide));
    printf("%x %lx\n", __builtin_rotateleft32(word, 12), __builtin_rotateright64(wide, 68));
    printf("%x %d %ld\n", __builtin_bitreverse32(word), __builtin_abs(negative), __builtin_labs(negative));
}
