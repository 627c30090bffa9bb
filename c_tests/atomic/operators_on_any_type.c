// Operators work on atomic objects that no single instruction can update.
#include <stdatomic.h>
#include <stdio.h>

struct three { char bytes[3]; };
struct large { long words[4]; };

int main(void) {
    _Atomic double real = 1.5;
    _Atomic long double extended = 2;
    _Atomic _Bool flag = 0;
    _Atomic short product = 300;
    int numbers[4] = {1, 2, 3, 4};
    int *_Atomic cursor = numbers;
    real *= 3, real++, extended /= 8, flag += 2, product *= 300, cursor++, cursor++, cursor--;
    printf("%g %Lg %d %d %d\n", real, extended, flag, product, *cursor);

    _Atomic struct three padded = (struct three){{1, 2, 3}};
    struct three expected = {{1, 2, 4}}, desired = {{7, 8, 9}};
    int first = atomic_compare_exchange_strong(&padded, &expected, desired);
    int second = atomic_compare_exchange_strong(&padded, &expected, desired);
    struct three now = padded;
    printf("%d %d %d %d\n", first, second, expected.bytes[2], now.bytes[2]);

    _Atomic struct large large;
    large = (struct large){{5, 6, 7, 8}};
    struct large old = atomic_exchange(&large, ((struct large){{9}})), new = large;
    printf("%ld %ld\n", old.words[3], new.words[0]);

    for (volatile int order = memory_order_relaxed; order <= memory_order_seq_cst; order++)
        atomic_fetch_add_explicit(&product, 1, order);
    printf("%d\n", product);
}
