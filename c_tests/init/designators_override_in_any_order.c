// C11 6.7.9p19: a later initialiser replaces just the subobject that it names.
#include <stdio.h>

struct pair { int a, b; };
struct nest { struct pair pairs[2]; char text[4]; };
struct outer { struct nest nest; int last; };

static void show(const struct outer *o) {
    const struct pair *p = o->nest.pairs;
    printf("%d %d %d %d '%.4s' %d\n", p[0].a, p[0].b, p[1].a, p[1].b, o->nest.text, o->last);
}

int main(void) {
    static struct outer shuffled = { .last = 9, .nest.pairs[1].b = 4, .nest.pairs[0] = { 1, 2 }, .nest.pairs[1].a = 3 };
    static struct outer ranged = { .nest.pairs[0 ... 1].a = 7, 8, "abc", .nest.text[1] = 'X' };
    static struct outer replaced = { 1, 2, 3, 4, "abc", 5, .nest.pairs[0] = { .b = 6 } };
    struct nest whole = { { { 1, 2 }, { 3, 4 } }, "abc" };
    struct outer updated = { .nest = whole, .nest.pairs[0].b = 5, .nest.pairs[1] = { 6 } };
    struct outer twice = { { .pairs = { whole.pairs[1], [0].a = 7 } }, .nest.pairs[0].b = 8, .nest.pairs[1].a = 9 };
    union { int i; struct pair p; } switched = { .p.b = 1, .i = 2, .p.a = 3 };
    show(&shuffled);
    show(&ranged);
    show(&replaced);
    show(&updated);
    show(&twice);
    printf("%d %d\n", switched.p.a, switched.p.b);
}
