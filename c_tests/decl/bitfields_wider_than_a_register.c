// Packed bit-fields that share bytes form a storage unit of more than 64 bits, or of more than 128.
#include <stdio.h>

struct __attribute__((packed)) wide { unsigned low : 3; long middle : 63; unsigned long high : 64; int last : 7; };

int main(void) {
    static struct wide fixed = {5, -2, 0xfedcba9876543210, -64};
    struct wide copy = fixed;
    copy.middle *= 1L << 40, copy.high++, copy.last--;
    printf("%zu %d %ld %lx %d\n", sizeof fixed, fixed.low, (long)fixed.middle, (long)fixed.high, fixed.last);
    printf("%d %ld %lx %d\n", copy.low, (long)copy.middle, (long)copy.high, copy.last);
}
