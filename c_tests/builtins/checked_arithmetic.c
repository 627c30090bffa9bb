// flags: -std=c23
// The exact result is compared with the range of the result's type, whatever the types of the operands.
#include <limits.h>
#include <stdckdint.h>
#include <stdio.h>

#define SHOW(operation, type, left, right) \
    do { \
        type result; \
        bool overflows = operation(&result, left, right); \
        printf("%d %lld\n", overflows, (long long)result); \
    } while (0)

int main(void) {
    volatile int largest = INT_MAX, minus_one = -1;
    volatile unsigned long huge = ULONG_MAX;
    SHOW(ckd_add, int, largest, 1);
    SHOW(ckd_add, unsigned, largest, 1);
    SHOW(ckd_add, unsigned long, huge, minus_one);
    SHOW(ckd_sub, unsigned, 0, largest);
    SHOW(ckd_sub, long, huge, huge);
    SHOW(ckd_mul, signed char, minus_one, 128);
    SHOW(ckd_mul, signed char, minus_one, -128);
    SHOW(ckd_mul, long, huge, minus_one);
    SHOW(ckd_mul, unsigned long, minus_one, minus_one);
}
