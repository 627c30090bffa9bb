#include <stdio.h>

#include "geometry.h"

int main(void) {
    double length = diagonal(3, 4);
    printf("%d %g %d\n", area(3, 4), length, diagonals_measured);
}
