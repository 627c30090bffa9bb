// A string literal is a global array, and a call passes its address.
#include <stdio.h>

static int square(int n) {
    return n * n;
}

static void greet(const char *name) {
    printf("Hello, %s!\n", name);
}

int main(void) {
    greet("world");
    printf("7 squared is %d.\n", square(7));
    return 0;
}
