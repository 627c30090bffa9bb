// flags: -Wextra -Wvla -Wmissing-prototypes -Wno-unused-parameter
int; // expect-warning: -Wmissing-declarations
static struct tag { int member; }; // expect-warning: -Wmissing-declarations
typedef int function(void);
const function qualified; // expect-warning: -Wignored-qualifiers
const int qualified_result(void); // expect-warning: -Wignored-qualifiers
void hidden(struct inner *); // expect-warning: -Wvisibility
struct flexible { int count, items[]; };
struct outer { struct flexible first; int after; }; // expect-warning: -Wgnu-variable-sized-type-not-at-end
enum { LEAST = -1, GREATEST = 0xffffffffffffffff } too_wide; // expect-warning: -Wenum-too-large
const int length = 2;
int folded[length]; // expect-warning: -Wgnu-folding-constant
void variable(int n, int array[n]); // expect-warning: -Wvla
int tentative[]; // expect-warning: -Wtentative-definition-array
extern int initialized = 1; // expect-warning: -Wextern-initializer
inline void counts(void) { static int calls; (void)calls; } // expect-warning: -Wstatic-local-in-inline
static int undefined(void); // expect-warning: -Wundefined-internal
int unannounced(void) { return undefined(); } // expect-warning: -Wmissing-prototypes
void unnamed(int);
void unnamed(int) {} // expect-warning: -Wc23-extensions
void main(void) {} // expect-warning: -Wmain-return-type
