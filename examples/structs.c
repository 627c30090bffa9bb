// Members are padded to their alignment. A small struct travels in registers,
// and a large one through memory.
#include <stdio.h>

struct item {
    char grade;
    long price;
};

struct summary {
    long total, highest;
    int count;
};

static long cost(struct item item) {
    return item.grade == 'A' ? item.price * 2 : item.price;
}

struct summary summarise(const struct item *items, int count) {
    struct summary summary = {0, 0, count};
    for (int i = 0; i < count; i++) {
        summary.total += cost(items[i]);
        if (items[i].price > summary.highest)
            summary.highest = items[i].price;
    }
    return summary;
}

int main(void) {
    struct item basket[] = {{'A', 30}, {'B', 45}, {'C', 10}};
    struct summary summary = summarise(basket, 3);
    printf("%d items cost %ld\n", summary.count, summary.total);
    return 0;
}
