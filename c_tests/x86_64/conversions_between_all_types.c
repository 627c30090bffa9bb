// Every arithmetic type converts to every other, by instructions or by libgcc.
#include <stdio.h>

typedef __int128 i128;
typedef unsigned __int128 u128;

#define VIA(from, to, value) { volatile from a = value; volatile to b = a; printf(" %La", (long double)b); }
#define TO_FLOATS(from, value)                                                                          \
    VIA(from, _Float16, value) VIA(from, float, value) VIA(from, double, value) VIA(from, long double, value) \
    VIA(from, __float128, value) puts("");
#define TO_INTEGERS(from)                                                                               \
    VIA(from, signed char, -100.75) VIA(from, unsigned short, 60000.5) VIA(from, int, -2047.5) VIA(from, unsigned, 1.5) \
    VIA(from, long, -3.99) VIA(from, unsigned long, 7.25) VIA(from, i128, -9.5) VIA(from, u128, 11.5) puts("");
#define TO_LARGE(from)                                                                                  \
    VIA(from, unsigned, 4e9) VIA(from, unsigned long, 0x1p63) VIA(from, unsigned long, 1.8e19L) VIA(from, i128, -1e30L) \
    VIA(from, u128, 3e38L) puts("");

int main(void) {
    TO_FLOATS(signed char, -5) TO_FLOATS(unsigned short, 65519) TO_FLOATS(int, -2049) TO_FLOATS(unsigned, 0xfffffff1)
    TO_FLOATS(long, -0x123456789abcdef) TO_FLOATS(unsigned long, 0x8000008000000401) TO_FLOATS(i128, -((i128)3 << 100))
    TO_FLOATS(u128, (u128)0xdeadbeef << 95)
    TO_FLOATS(_Float16, 0.1) TO_FLOATS(float, 0.1) TO_FLOATS(double, 0.1) TO_FLOATS(long double, 0.1L)
    TO_FLOATS(__float128, 0.1L)
    TO_INTEGERS(_Float16) TO_INTEGERS(float) TO_INTEGERS(double) TO_INTEGERS(long double) TO_INTEGERS(__float128)
    TO_LARGE(float) TO_LARGE(double) TO_LARGE(long double) TO_LARGE(__float128)
}
