// A list that starts as a plain table of numbers may still turn out to need conversions, designators or elided braces.
#include <stdio.h>

static double converted[] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
    32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
};

static int overridden[] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
    32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
    [2] = -2,
};

static struct { char first; long second; } pairs[] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
    32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
};

#define TWICE(...) __VA_ARGS__, __VA_ARGS__
#define EIGHT(...) TWICE(TWICE(TWICE(__VA_ARGS__)))

static struct link { const char *name; struct link *next; } chain[] = {
    EIGHT(EIGHT(EIGHT({"on", chain + 512}))),
    {"last"},
};

#define COUNT(array) (int)(sizeof array / sizeof *array)

int main(void) {
    printf("%d %g\n", COUNT(converted), converted[47] / 2);
    printf("%d %d %d\n", COUNT(overridden), overridden[2], overridden[3]);
    printf("%d %d %ld\n", COUNT(pairs), pairs[23].first, pairs[23].second);
    printf("%d %s %s\n", COUNT(chain), chain[300].name, chain[300].next->name);
}
