int placed __attribute__((section(1))); // expect-error
void automatic(void) { int local __attribute__((section("data"))); } // expect-error
static int hidden __attribute__((weak)); // expect-error
int renamed __asm__("first");
int renamed __asm__("second"); // expect-error
typedef _Bool truths __attribute__((vector_size(16))); // expect-error
typedef int ragged __attribute__((vector_size(6))); // expect-error
int print(int, ...) __attribute__((format(printf, 1, 2))); // expect-error
void release(long *);
void cleanup(void) { int local __attribute__((cleanup(release))); } // expect-error
int by_type __attribute__((aligned(__int128_t))); // expect-error
