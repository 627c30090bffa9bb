// flags: -pedantic
struct point { int x; } point;
union number { int i; };
struct empty {}; // expect-warning: -Wgnu-empty-struct
struct flexible { int count, items[]; };
struct flexible grown = { 1, { 2 } }; // expect-warning: -Wgnu-flexible-array-initializer
struct lone { int items[]; }; // expect-warning: -Wgnu-empty-struct
struct outer { int first; struct flexible last; }; // expect-warning: -Wflexible-array-extensions
enum later *forward; // expect-warning: -Wpedantic
enum { WIDE = 1L << 40 }; // expect-warning: -Wc23-extensions
const int one = 1;
enum { FOLDED = one }; // expect-warning: -Wgnu-folding-constant
int nothing[0]; // expect-warning: -Wzero-length-array
int unspecified(); // expect-warning: -Wstrict-prototypes
static int hidden;
inline int reveals(void) { return hidden; } // expect-warning: -Wstatic-in-inline
void function(void);
void expressions(void *untyped, int n) {
    (void)sizeof(void); // expect-warning: -Wpointer-arith
    (void)(struct point)point; // expect-warning: -Wpedantic
    (void)(union number)n; // expect-warning: -Wgnu-union-cast
    untyped++; // expect-warning: -Wgnu-pointer-arith
    (void)(untyped == function); // expect-warning: -Wpedantic
    (void)(untyped > 0); // expect-warning: -Wpedantic
    n ? function() : n++; // expect-warning: -Wpedantic
    untyped = function; // expect-warning: -Wpedantic
    (void)__extension__(untyped + 1);
    for (static int once; once; ) {} // expect-warning: -Wc23-extensions
    return function(); // expect-warning: -Wpedantic
}
static struct late early; // expect-warning: -Wtentative-definition-incomplete-type
struct late { int member; };
