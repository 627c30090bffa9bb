// <tgmath.h> picks the function by the types of the arguments.
#include <stdio.h>
#include <tgmath.h>

#define KIND(x) _Generic((x), float: "f", double: "d", long double: "l", float complex: "cf", double complex: "cd")

int main(void) {
    puts(KIND(sqrt(4)));
    puts(KIND(sqrt(4.0f)));
    puts(KIND(pow(2.0f, 3)));
    puts(KIND(pow(2.0f, 3.0L)));
    puts(KIND(exp(1.0f * I)));
    puts(KIND(fabs(3.0 + 4.0 * I)));
    printf("%g %g %Lg\n", fabs(3.0 + 4.0 * I), cimag(sqrt(-4.0 + 0 * I)), fma(2, 3.0L, 1));
}
