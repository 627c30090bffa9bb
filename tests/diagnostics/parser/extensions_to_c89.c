// flags: -std=gnu89 -pedantic
long long wide; /* expect-warning: -Wlong-long */
enum { TRAILING, }; /* expect-warning: -Wc99-extensions */
_Static_assert(1, ""); /* expect-warning: -Wc11-extensions */
int mixed(int n) {
    n++;
    int late = n; /* expect-warning: -Wdeclaration-after-statement */
    return late;
}
