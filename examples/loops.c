// A loop is a cycle of basic blocks. With -O1, its variables become phi nodes.
#include <stdio.h>

#define LIMIT 10

int sum_to(int n) {
    int sum = 0;
    for (int i = 1; i <= n; i++)
        sum += i;
    return sum;
}

int main(void) {
    printf("%d\n", sum_to(LIMIT));
    return 0;
}
