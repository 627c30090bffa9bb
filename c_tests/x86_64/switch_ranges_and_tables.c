// A switch finds its case among tables, ranges and single values, at the ends of its type too.
#include <limits.h>
#include <stdio.h>

#define CASES                                                                                     \
    case -3: return 1; case -2: return 2; case -1: return 3; case 0: return 4; case 1: return 5;  \
    case 3: return 6; case 5 ... 9: return 7; case 11: return 8; case 100 ... 120: return 9;

static int narrow(signed char n) { switch (n) { CASES case SCHAR_MIN: return 10; } return 0; }
static int plain(int n) { switch (n) { CASES case INT_MIN: return 10; case INT_MAX: return 11; } return 0; }
static int wide(long n) { switch (n) { CASES case LONG_MIN: return 10; case 1L << 40: return 11; } return 0; }
static int widest(__int128 n) { switch (n) { CASES case (__int128)1 << 64: return 10; } return 0; }

int main(void) {
    static volatile long values[] = {-4, -3, -1, 0, 2, 3, 5, 9, 10, 11, 99, 120, 121, -128, INT_MIN, INT_MAX, 1L << 40, LONG_MIN};
    for (int i = 0; i < 18; i++)
        printf("%d %d %d %d %d\n", narrow(values[i]), plain(values[i]), wide(values[i]), widest(values[i]),
               widest((__int128)values[i] * 2 * (1 << 23)));
}
