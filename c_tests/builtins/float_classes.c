// The classification and comparison macros of <math.h>, in each floating type.
#include <float.h>
#include <math.h>
#include <stdio.h>

#define SHOW(type, smallest) \
    do { \
        volatile type values[] = {0.0, -0.0, -1.5, smallest / 2, INFINITY, -INFINITY, NAN}; \
        for (int i = 0; i < 7; i++) { \
            type x = values[i]; \
            printf("%d%d%d%d%d%d%d ", fpclassify(x), isnan(x), isinf(x), isfinite(x), isnormal(x), !!signbit(x), \
                   isless(x, (type)1)); \
        } \
        puts(""); \
    } while (0)

int main(void) {
    SHOW(float, FLT_MIN);
    SHOW(double, DBL_MIN);
    SHOW(long double, LDBL_MIN);
    volatile double half = -2.5;
    printf("%g %g %g %g %g %g\n", floor(half), ceil(half), round(half), rint(half), trunc(half), fabs(half));
    printf("%g %g %g %g %d\n", fmin(half, NAN), fmax(half, 1), copysign(1, half), fma(half, 2, 1), FLT_ROUNDS);
}
