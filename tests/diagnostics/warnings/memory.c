// flags: -Wall -Wextra
#include <math.h>
#include <stdlib.h>
#include <string.h>
struct message { int length; char text[1]; };
void use(long);

void accesses(struct message *m, int list[8], char c, long big, unsigned u) {
    int table[4] = { 0 }, grid[2][2] = { 0 };
    use(table[4]); // expect-warning: -Warray-bounds
    use(table[-1]); // expect-warning: -Warray-bounds
    use(grid[0][2]); // expect-warning: -Warray-bounds
    use(table[c]); // expect-warning: -Wchar-subscripts
    *(int *)0 = 1; // expect-warning: -Wnull-dereference
    use(sizeof list); // expect-warning: -Wsizeof-array-argument
    use(sizeof m / sizeof *m); // expect-warning: -Wsizeof-pointer-div
    memset(m, 0, sizeof m); // expect-warning: -Wsizeof-pointer-memaccess
    memset(m, sizeof *m, 0); // expect-warning: -Wmemset-transposed-args
    use(strlen(NULL)); // expect-warning: -Wnonnull
    use(sizeof(table + 1)); // expect-warning: -Wsizeof-array-decay
    use(sizeof table / sizeof(short)); // expect-warning: -Wsizeof-array-div
    use(sizeof(u++)); // expect-warning: -Wunevaluated-expression
    memset(table, 0, 20); // expect-warning: -Wfortify-source
    use(memcmp(m, table, u == 0)); // expect-warning: -Wmemsize-comparison
    m = malloc(2); // expect-warning: -Walloc-size
    use(fabs(big)); // expect-warning: -Wabsolute-value
    free(table); // expect-warning: -Wfree-nonheap-object
    use(abs(u)); // expect-warning: -Wabsolute-value
    use(abs(1.0 * u)); // expect-warning: -Wabsolute-value
    use(abs(big)); // expect-warning: -Wabsolute-value

    use(&table[4] - table);
    use(m->text[3]);
    *(volatile int *)0 = 1;
    use(sizeof table / sizeof *table);
    memset(m, 0, sizeof *m);
    use(abs(c));
}
