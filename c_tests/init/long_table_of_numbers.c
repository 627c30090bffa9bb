// Long lists of plain numbers take a short cut, which must give what the general path does.
#include <stdio.h>

#define EIGHT 1, -2, 0x7f, 0, 5, -128, 07, 8
#define SIXTY_FOUR EIGHT, EIGHT, EIGHT, EIGHT, EIGHT, EIGHT, EIGHT, EIGHT

signed char bytes[] = { SIXTY_FOUR };
unsigned short halves[70] = { SIXTY_FOUR, 65535 };
long longs[] = { SIXTY_FOUR, -1u, -0x80000000 };
struct { int table[64]; } edited = { { SIXTY_FOUR }, .table[2] = 42 };

int main(void) {
    int local[66] = { SIXTY_FOUR };
    printf("%zu %d %d\n", sizeof bytes, bytes[1], bytes[61]);
    printf("%d %d %d\n", halves[1], halves[64], halves[69]);
    printf("%ld %ld %ld\n", longs[5], longs[64], longs[65]);
    printf("%d %d %d %d\n", edited.table[1], edited.table[2], local[63], local[65]);
}
