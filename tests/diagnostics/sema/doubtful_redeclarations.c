int defined(void) { return 0; }
__attribute__((weak)) int defined(void); // expect-warning: -Wignored-attributes
int defined(void) __asm__("other"); // expect-warning: -Wignored-attributes
int object = 1;
extern int object __attribute__((aligned(32))); // expect-warning: -Wignored-attributes
_Static_assert(__alignof__(object) == 4, "the definition is final");

__attribute__((noinline, section("code"))) void repeated(void) { for (;;) {} }
__attribute__((noinline, section("code"), noreturn)) void repeated(void);

extern int moved __attribute__((section("first")));
int moved __attribute__((section("second"))); // expect-warning: -Wsection
int twice __attribute__((section("first"), section("second"))); // expect-warning: -Wsection

void automatic(void) {
    int ignored __asm__("label");
}

int used = 1, *user = &used;
extern int used __asm__("used"); // expect-warning: -Wignored-attributes
__attribute__((hot)) void busy(void) {}
__attribute__((cold)) void busy(void); // expect-warning: -Wignored-attributes
