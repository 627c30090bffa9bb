// Each floating type compares, classifies and changes sign alike, with NaNs and zeros of both signs.
#include <stdio.h>

#define EXERCISE(type, tiny)                                                                                  \
    {                                                                                                         \
        volatile type values[] = {-2.5, -0.0, tiny, 3, __builtin_inf(), __builtin_nan(""), 0};                \
        unsigned hash = 0;                                                                                    \
        for (int i = 0; i < 7; i++) {                                                                         \
            type a = values[i];                                                                               \
            printf("%d%d%d%d%d ", __builtin_isnan(a), __builtin_isinf(a) != 0, __builtin_isfinite(a),         \
                   __builtin_isnormal(a), __builtin_signbit(-a) != 0);                                        \
            for (int j = 0; j < 7; j++) {                                                                     \
                type b = values[j];                                                                           \
                int facts[] = {a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b), !(a >= b),             \
                               __builtin_islessgreater(a, b), !__builtin_islessgreater(a, b),                 \
                               __builtin_isunordered(a, b), a == b ? i : j, a != b ? i : j};                  \
                type picks[] = {a < b ? a : b, a > b ? a : b, a < b ? b : a, a > b ? b : a};                  \
                for (int k = 0; k < 4; k++)                                                                   \
                    hash = hash * 7 + (picks[k] == a) + 2 * !__builtin_signbit(picks[k]);                     \
                for (int k = 0; k < 13; k++)                                                                  \
                    hash = hash * 31 + facts[k];                                                              \
            }                                                                                                 \
        }                                                                                                     \
        type a = values[0], b = values[3];                                                                    \
        printf("%x %g %g %g\n", hash, (double)(a * b + a), (double)(a - b), (double)(b * b * a / b));         \
    }

int main(void) {
    EXERCISE(_Float16, 0x1p-24)
    EXERCISE(float, 0x1p-149)
    EXERCISE(double, 0x1p-1074)
    EXERCISE(long double, 0x1p-16445L)
    EXERCISE(__float128, 0x1p-16445L)
    volatile long double minus = -1.5L;
    printf("%Lg %Lg %g\n", __builtin_fabsl(minus), __builtin_copysignl(4, minus), __builtin_copysign(2, minus));
}
