#define CALL(f, ...) f(__VA_ARGS__)
#define OPTIONAL(first, ...) g(first __VA_OPT__(,) __VA_ARGS__)
#define ELIDED(first, rest...) h(first, ## rest)
#define NOTHING
CALL(f) CALL(f, 1, (2, 3))
OPTIONAL(1) OPTIONAL(1, NOTHING) OPTIONAL(1, 2)
ELIDED(1) ELIDED(1, 2)
