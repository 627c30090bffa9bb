// flags: -Wno-deprecated-non-prototype
// As in clang, a direct call that follows an old-style definition converts its arguments to the parameters' types.
#include <stdio.h>

static double scale(factor, count) double factor; long count; { return factor * count; }

int main(void) {
    printf("%.1f\n", scale(2, -3));
}
