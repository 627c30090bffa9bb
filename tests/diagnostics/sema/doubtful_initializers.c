// flags: -Wall -Wextra
struct point { int x, y; };
int excess[1] = { 1, 2 }; // expect-warning: -Wexcess-initializers
char text[2] = "abc"; // expect-warning: -Wexcess-initializers
int doubly = { { 1 } }; // expect-warning: -Wmany-braces-around-scalar-init
int braced[1] = { { 1 } }; // expect-warning: -Wbraced-scalar-init
int twice[2] = { [0] = 1, [0] = 2 }; // expect-warning: -Winitializer-overrides
struct point flat[1] = { 1, 2 }; // expect-warning: -Wmissing-braces
struct point partial = { 1 }; // expect-warning: -Wmissing-field-initializers
struct point cleared[2] = { 0 }, designated = { .x = 1 };
char exact[2] = "ab"; // expect-warning: -Wunterminated-string-initialization
struct { char bytes[2] __attribute__((nonstring)); } marked = { "ab" };
struct { int first; struct point inner; } idiom = { .inner = 0 };
