// flags: -ftrapping-math -std=c11 -fasm
// Even a constant division raises its exception at run time.
#include <fenv.h>
#include <stdio.h>

int main(void) {
  feclearexcept(FE_ALL_EXCEPT);
  double infinite = 1.0 / 0.0;
  asm("");
  printf("%g %d\n", infinite, fetestexcept(FE_DIVBYZERO) != 0);
}
