// The distance between two labels may be kept in any object, not only in a static table.
#include <stdio.h>

static int pick(int n) {
    int offsets[20] = {0, &&second - &&first};
    const long last = &&third - &&first;
    goto *(&&first + (n < 2 ? offsets[n] : last));
first:
    return 10;
second:
    return 20;
third:
    return 30;
}

int main(void) {
    printf("%d %d %d\n", pick(0), pick(1), pick(2));
}
