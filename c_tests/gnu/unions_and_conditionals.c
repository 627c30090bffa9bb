// Transparent unions, casts to a union, and `?:` with no middle operand.
#include <stdio.h>

typedef union { int *integer; long *wide; } any_pointer __attribute__((transparent_union));
union number { int integer; double real; };

static int first_byte(any_pointer pointer) { return *(char *)pointer.integer; }
static int calls;
static int next(void) { return calls++; }

int main(void) {
    int integer = 3;
    long wide = 4;
    printf("%d %d\n", first_byte(&integer), first_byte(&wide));
    union number number = (union number)2.5;
    printf("%g %d\n", number.real, ((union number)integer).integer);
    int zero = next() ?: 50;
    int one = next() ?: 50;
    printf("%d %d %d %d\n", zero, one, (integer < wide) ?: 9, calls);
}
