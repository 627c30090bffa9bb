// Aliases, weak symbols, sections, labels and constructors.
#include <stdio.h>

int original(int n) { return n + 1; }
int another_name(int) __attribute__((alias("original")));
int counter = 7;
extern int same_counter __attribute__((alias("counter")));
extern int missing(void) __attribute__((weak));
static int reference(void) __attribute__((weakref("also_missing")));
int renamed(int) __asm__("original");

static const int first __attribute__((section("numbers"), used)) = 20;
static const int second __attribute__((section("numbers"), used)) = 22;
extern const int __start_numbers[], __stop_numbers[];

__attribute__((constructor(200))) static void later(void) { puts("later"); }
__attribute__((constructor(101))) static void sooner(void) { puts("sooner"); }
__attribute__((destructor)) static void last(void) { puts("last"); }

int main(void) {
    int sum = 0;
    for (const int *number = __start_numbers; number < __stop_numbers; number++)
        sum += *number;
    printf("%d %d %d %d\n", another_name(1), renamed(2), same_counter, sum);
    printf("%d %d\n", missing == 0, reference ? reference() : -1);
}
