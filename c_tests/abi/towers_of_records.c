// Each level holds two of the one below, yet passing the top one takes no time to compile.
#include <stdarg.h>
#include <stdio.h>

#define LEVEL(kind, new, old) typedef kind { old first, second; } new;
#define FOUR(kind, a, old) LEVEL(kind, a##1, old) LEVEL(kind, a##2, a##1) LEVEL(kind, a##3, a##2) LEVEL(kind, a, a##3)
#define SIXTEEN(kind, a, old) FOUR(kind, a##a, old) FOUR(kind, a##b, a##a) FOUR(kind, a##c, a##b) FOUR(kind, a, a##c)
#define TOWER(kind, a, base) SIXTEEN(kind, a##p, base) SIXTEEN(kind, a##q, a##p) SIXTEEN(kind, a##r, a##q) SIXTEEN(kind, a, a##r)
TOWER(struct, empty, struct {})
TOWER(union, byte, char)

struct both { empty nothing; byte overlaid; int number; };

static int number_of(empty nothing, struct both value) { return value.number; }

static int next_number(int count, ...) {
  va_list list;
  va_start(list, count);
  struct both value = va_arg(list, struct both);
  va_end(list);
  return value.number;
}

int main(void) {
  struct both value = {.number = 7};
  printf("%d %d\n", number_of(value.nothing, value), next_number(1, value));
}
