// flags: -std=c23
static untyped; // expect-error
constexpr int uninitialized; // expect-error
constexpr unsigned char changed = 256; // expect-error
constexpr float rounded = 0.1; // expect-error
constexpr volatile int unstable = 1; // expect-error
struct pair { int a, b; };
struct pair { int a, b; };
struct pair { int a, c; }; // expect-error
enum small : unsigned char { FITS = 255, OVERFLOWS }; // expect-error
enum real : float { HALF }; // expect-error
enum declared : int;
enum declared : long { ONE }; // expect-error
enum inside : int object; // expect-error
int no_parameters();
int call(void) { return no_parameters(1); } // expect-error
enum small; // expect-error
