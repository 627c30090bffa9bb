// A wide range is tested after the other cases, and control falls into and out of it like any other.
#include <stdio.h>

static int classify(long n) {
    int steps = 0;
    switch (n) {
    case -1000 ... -1:
        steps++;
    case 0:
    case 100 ... 999:
    case 2000 ... 1L << 40:
        if (n > 150)
            break;
        steps += 10;
    default:
        steps += 100;
    }
    return steps;
}

int main(void) {
    const long samples[] = {-1001, -1000, 0, 99, 100, 999, 1000, 1L << 40, (1L << 40) + 1};
    for (int i = 0; i < 9; i++)
        printf("%d ", classify(samples[i]));
    puts("");
}
