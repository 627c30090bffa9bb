// An integer beside a complex number stays real, so an infinite part is not multiplied by a zero.
#include <math.h>
#include <stdio.h>

int main(void) {
    volatile int two = 2;
    double _Complex product = two * __builtin_complex((double)INFINITY, 1.0);
    printf("%g %g\n", __real__ product, __imag__ product);
    product *= two;
    printf("%g %g\n", __real__ product, __imag__ product);
}
