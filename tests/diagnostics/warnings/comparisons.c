// flags: -Wall -Wextra
#define SAME(a, b) ((a) == (b))
void use(int);
__attribute__((weak)) void optional(void);
struct node { char name[4]; int next; };

void integers(int i, unsigned u, unsigned char c, unsigned short h) {
    use(i < u); // expect-warning: -Wsign-compare
    use(u == -1); // expect-warning: -Wsign-compare
    use(c == -1); // expect-warning: -Wtautological-constant-out-of-range-compare
    use(c < 256); // expect-warning: -Wtautological-constant-out-of-range-compare
    use((i < 1) == 2); // expect-warning: -Wtautological-constant-out-of-range-compare
    use(i == i); // expect-warning: -Wtautological-compare
    use(i != 1 || i != 2); // expect-warning: -Wtautological-overlap-compare
    use(i < 1 && i > 5); // expect-warning: -Wtautological-overlap-compare
    use((i & 8) == 4); // expect-warning: -Wtautological-bitwise-compare

    use(u > 3);
    use(u < (i & 0xff));
    use(u < h + 1);
    use(u == (i > 0));
    use(c <= 255);
    use(SAME(i, i));
    use(i > 1 && i < 5);
}

enum shape { ROUND };
enum size { SMALL };

void kinds(_Bool flag, enum shape shape) {
    use(flag > 1); // expect-warning: -Wtautological-constant-compare
    use(shape == SMALL); // expect-warning: -Wenum-compare

    use(flag > 0);
    use(shape == ROUND);
}

void pointers(const char *text, struct node *n) {
    char buffer[4] = "", other[4] = "";
    use(buffer == other); // expect-warning: -Wtautological-compare
    use(text == '\0'); // expect-warning: -Wpointer-compare
    use(text == "yes"); // expect-warning: -Wstring-compare
    use(buffer == 0); // expect-warning: -Wtautological-pointer-compare
    use(&text != 0); // expect-warning: -Wtautological-pointer-compare
    if (n->name) use(1); // expect-warning: -Wpointer-bool-conversion
    use(!use); // expect-warning: -Wpointer-bool-conversion

    if (optional) optional();
    if (&use) use(1);
}
