// flags: -std=gnu89 -pedantic
struct outer { struct { int inner; }; }; /* expect-warning: -Wc11-extensions */
typedef int twice;
typedef int twice; /* expect-warning: -Wtypedef-redefinition */
void variable(int n, int array[n]); /* expect-warning: -Wvla-extension */
