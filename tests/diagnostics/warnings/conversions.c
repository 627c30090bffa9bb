// flags: -Wall -Wextra
enum fruit { APPLE };
enum tool { HAMMER };
struct bits { int sign : 1; unsigned three : 3; };
void take(unsigned char, signed char, int, enum fruit, void *);

void narrow(struct bits *b, int n, char *p, void *v) {
    take(256, 0, 0, APPLE, 0); // expect-warning: -Wconstant-conversion
    take(0, 200, 0, APPLE, 0); // expect-warning: -Wconstant-conversion
    take(n ? 300 : 1, 0, 0, APPLE, 0); // expect-warning: -Wconstant-conversion
    take(0, 0, 1.5, APPLE, 0); // expect-warning: -Wliteral-conversion
    take(0, 0, 0, HAMMER, 0); // expect-warning: -Wimplicit-enum-enum-cast
    n = 1e10; // expect-warning: -Wliteral-conversion
    b->three = 9; // expect-warning: -Wbitfield-constant-conversion
    b->sign = 1; // expect-warning: -Wsingle-bit-bitfield-constant-conversion
    n = (int)p; // expect-warning: -Wpointer-to-int-cast
    n = (int)v; // expect-warning: -Wvoid-pointer-to-int-cast
    p = (char *)n; // expect-warning: -Wint-to-pointer-cast
    v = (void *)n; // expect-warning: -Wint-to-void-pointer-cast

    take(-1, 0xff, 2.0, 0, (void *)1);
    n = n ? -1 : (unsigned long)n;
    b->three = ~0;
    b->sign = -1;
    char bytes[] = { 200, 255 };
    take((unsigned char)256, bytes[0], (int)(long)p, APPLE, (void *)(long)n);
}

#define SIXTEEN 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
short long_table[] = {SIXTEEN, SIXTEEN, SIXTEEN, SIXTEEN, -32768, 40000}; // expect-warning: -Wconstant-conversion

#define EIGHT(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
struct { char c; } long_array[] = {EIGHT(EIGHT(EIGHT({1}))), {300}}; // expect-warning: -Wconstant-conversion
