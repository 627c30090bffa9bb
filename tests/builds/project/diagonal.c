#include <math.h>

#include "factor.h"
#include "geometry.h"

_Thread_local int diagonals_measured;

double diagonal(double width, double height) {
    diagonals_measured++;
    return FACTOR * hypot(width, height);
}
