#define TWICE(...) __VA_ARGS__, __VA_ARGS__
#define EIGHT(...) TWICE(TWICE(TWICE(__VA_ARGS__)))
#define MANY(...) EIGHT(EIGHT(EIGHT(__VA_ARGS__)))

int variable;
struct row { const char *name; short code; };

const struct row rows[] = {MANY({"a", -1}), {"last", 7}};
_Static_assert(sizeof rows / sizeof *rows == 513 && rows[511].code == -1 && rows[512].code == 7, "");

int not_constant[] = {
    MANY(1 + 1),
    variable, // expect-error
};
struct row wrong_twice[] = {
    {"a", rows[0]}, // expect-error
    MANY({"a", 1}),
    {1.5, 1}, // expect-error
};
