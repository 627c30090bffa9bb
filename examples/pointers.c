// Indexing and pointer arithmetic are both getelementptr, which scales by the size of an element.
#include <stdio.h>

static void swap(int *a, int *b) {
    int saved = *a;
    *a = *b;
    *b = saved;
}

void reverse(int *first, int *last) {
    while (first < last)
        swap(first++, last--);
}

int main(void) {
    int primes[] = {2, 3, 5, 7, 11};
    reverse(primes, primes + 4);
    for (int i = 0; i < 5; i++)
        printf("%d%c", primes[i], i < 4 ? ' ' : '\n');
    return 0;
}
