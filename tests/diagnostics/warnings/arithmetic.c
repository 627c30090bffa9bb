// flags: -Wall -Wextra
#include <limits.h>
void use(long);

void constants(int x, long wide, _Bool flag, const char *text) {
    use(x / 0); // expect-warning: -Wdivision-by-zero
    use(x % 0); // expect-warning: -Wdivision-by-zero
    x /= 0; // expect-warning: -Wdivision-by-zero
    use(x << -1); // expect-warning: -Wshift-count-negative
    use(x >> 32); // expect-warning: -Wshift-count-overflow
    use(-1 << 2); // expect-warning: -Wshift-negative-value
    use(3 << 31); // expect-warning: -Wshift-overflow
    use(INT_MAX + 1); // expect-warning: -Winteger-overflow
    use(100000 * 100000); // expect-warning: -Winteger-overflow
    use(x && 4); // expect-warning: -Wconstant-logical-operand
    use(~flag); // expect-warning: -Wbool-operation
    use(-INT_MIN); // expect-warning: -Winteger-overflow
    use(2 ^ 8); // expect-warning: -Wxor-used-as-pow
    text = text + 'a'; // expect-warning: -Wstring-plus-char
    x = x; // expect-warning: -Wself-assign
    text = "count: " + x; // expect-warning: -Wstring-plus-int

    use(wide >> 32);
    use(0x2 ^ 8);
    use(1 << 31);
    use(sizeof(int) > 4 ? x >> 32 : 0);
    use(sizeof(x / 0));
    use(1.0 / 0 > *text);
    if (0)
        use(x / 0);
}

void sequence(int i, int *a) {
    i = i++; // expect-warning: -Wunsequenced
    a[i] = i++; // expect-warning: -Wunsequenced
    use(i++ + i++); // expect-warning: -Wunsequenced

    i = i + 1;
    use((i++, i));
    use(i++ && i);
    a[i] = a[0]++;
}
