// Checked arithmetic on mixed signs is done in 9, 33, 65 and 129 bits.
#include <stdio.h>

typedef __int128 i128;
typedef unsigned __int128 u128;

static volatile u128 samples[] = {0, 1, 0x7f, 0x80000000, 0xffffffff, 1ul << 63, (u128)1 << 64, (u128)1 << 127, -3, -1};

#define MIX(left, right, result)                                                \
    {                                                                           \
        unsigned long hash = 0;                                                 \
        for (int i = 0; i < 100; i++) {                                         \
            left a = samples[i / 10];                                           \
            right b = samples[i % 10];                                          \
            result sum, difference, product;                                    \
            hash = hash * 3 + __builtin_add_overflow(a, b, &sum);               \
            hash = hash * 3 + __builtin_sub_overflow(a, b, &difference);        \
            hash = hash * 3 + __builtin_mul_overflow(a, b, &product);           \
            hash += ((u128)sum ^ (u128)difference * 3 ^ (u128)product * 5) % 1000003; \
        }                                                                       \
        printf("%lx\n", hash);                                                  \
    }

int main(void) {
    MIX(signed char, signed char, signed char) MIX(unsigned char, unsigned char, unsigned char)
    MIX(signed char, unsigned char, signed char) MIX(int, unsigned, int) MIX(long, unsigned long, long)
    MIX(unsigned long, unsigned long, unsigned long) MIX(i128, i128, i128) MIX(u128, u128, u128) MIX(i128, u128, i128)
}
