#include "factor.h"
#include "geometry.h"

int area(int width, int height) {
    return FACTOR * width * height;
}
