// flags: -Wall -Wextra
#include <inttypes.h>
#include <stdio.h>
__attribute__((format(printf, 2, 3))) void record(int level, const char *format, ...);

void print(int i, long l, double d, char *s, size_t n, char c, uint64_t big) {
    printf("%d", l); // expect-warning: -Wformat
    printf("%lld", l); // expect-warning: -Wformat
    printf("%s", i); // expect-warning: -Wformat
    printf("%f", i); // expect-warning: -Wformat
    printf("%p", i); // expect-warning: -Wformat
    printf("%*d", n, i); // expect-warning: -Wformat
    printf("%d %d", i); // expect-warning: -Wformat-insufficient-args
    printf("%d", i, i); // expect-warning: -Wformat-extra-args
    printf("%y"); // expect-warning: -Wformat-invalid-specifier
    printf("100%"); // expect-warning: -Wformat
    printf("%#d", i); // expect-warning: -Wformat
    printf("%hs", s); // expect-warning: -Wformat
    printf("%-05d", i); // expect-warning: -Wformat
    printf("", i); // expect-warning: -Wformat-zero-length
    printf("a\0b"); // expect-warning: -Wformat
    printf(NULL); // expect-warning: -Wnonnull
    printf(s); // expect-warning: -Wformat-security
    record(0, i ? "%d" : "%s", i); // expect-warning: -Wformat

    printf("%u %x %c %hhd %hd %zu %lu", i, i, c, c, i, n, n);
    printf("%-10.*s %p %lf %% %m %" PRIu64, i, s, s, d, big);
    printf("%2$d %1$s", s, i);
    printf(i ? "%d" : "none", i);
    printf(s, i);
}

void scan(int i, double d, float f, char *s) {
    scanf("%d", i); // expect-warning: -Wformat
    scanf("%f", &d); // expect-warning: -Wformat

    scanf("%d %lf %f %9s %*d %[^]%] %ms", &i, &d, &f, s, s, &s);
}
