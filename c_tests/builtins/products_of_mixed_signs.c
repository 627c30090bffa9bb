// A checked product of a signed and an unsigned number, at the edges of the result's range.
#include <limits.h>
#include <stdio.h>

#define SHOW(type, left, right) \
    do { \
        type result; \
        int overflows = __builtin_mul_overflow(left, right, &result); \
        printf("%d:%lld ", overflows, (long long)result); \
    } while (0)

int main(void) {
    const long signs[] = {0, 1, -1, -2, INT_MIN, LONG_MIN};
    const unsigned long magnitudes[] = {0, 1, 1UL << 31, UINT_MAX, 1UL << 63};
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 5; j++) {
            SHOW(long, signs[i], magnitudes[j]);
            SHOW(int, magnitudes[j], signs[i]);
            SHOW(unsigned, signs[i], magnitudes[j]);
            SHOW(long, (unsigned long)signs[i], magnitudes[j]);
        }
        puts("");
    }
}
