// Builtins for long arithmetic, integer powers and the finer classes of floating numbers.
#include <stdio.h>

int main(void) {
    volatile unsigned long all = -1;
    unsigned long carry, low = __builtin_addcl(all, 0, 1, &carry), high = __builtin_addcl(2, 3, carry, &carry);
    printf("%lu %lu %lu\n", low, high, carry);
    unsigned borrow, difference = __builtin_subc(1, 1, 1, &borrow);
    printf("%u %u\n", difference, borrow);

    volatile int exponent = -2;
    printf("%g %g %Lg\n", __builtin_powi(2, exponent), __builtin_powif(4, exponent), __builtin_powil(0.5L, exponent));

    volatile double values[] = { -0.0, 1e-310, 1, __builtin_nan(""), __builtin_nans("") };
    for (int i = 0; i < 5; i++)
        printf("%d%d%d ", __builtin_iszero(values[i]), __builtin_issubnormal(values[i]), __builtin_issignaling(values[i]));

    char text[4] = "";
    __builtin_memset_inline(text, 'x', 3);
    __builtin_memcpy_inline(text, "ab", 2);
    puts(text);
}
