// A variable may live in the caller's memory for the result only while nothing else is returned.
#include <stdio.h>

struct triple { long a, b, c; };

static struct triple pick(int which) {
    struct triple first = {1, 2, 3};
    if (which == 0)
        return first;
    {
        struct triple second = {first.c, first.b, first.a};
        if (which == 1)
            return second;
    }
    return (struct triple){first.b, first.a, first.a};
}

static struct triple leave_early(int early) {
    struct triple kept = {4, 5, 6};
    kept.c += ({ if (early) return (struct triple){kept.b, kept.a, kept.c}; 1; });
    return kept;
}

int main(void) {
    struct triple all[] = {pick(0), pick(1), pick(2), leave_early(0), leave_early(1)};
    for (int i = 0; i < 5; i++)
        printf("%ld %ld %ld\n", all[i].a, all[i].b, all[i].c);
}
