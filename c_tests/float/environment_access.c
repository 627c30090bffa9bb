// Under FENV_ACCESS, floating operations happen at run time and in order, even on constants or with no use.
#include <fenv.h>
#include <math.h>
#include <stdio.h>

static double divide_twice(double a, double b) {
#pragma STDC FENV_ACCESS ON
  fesetround(FE_UPWARD);
  double up = a / b;
  fesetround(FE_DOWNWARD);
  double down = a / b;
  fesetround(FE_TONEAREST);
  return up - down;
}

#pragma STDC FENV_ACCESS ON

static void constants_round_at_run_time(void) {
  fesetround(FE_UPWARD);
  static const double translated = 1.0 / 3.0;
  const double third = 1.0 / 3.0;
  double pair[] = {1.0 / 3.0, (float)16777217};
  long double wide = 1.0L / 11.0L;
  int is_above = 0;
  if (1.0 / 3.0 > translated) is_above = 1;
  double rounded = rint(2.25);
  fesetround(FE_DOWNWARD);
  int is_wide_above = wide > 1.0L / 11.0L;
  fesetround(FE_TONEAREST);
  printf("%a %a %a %.0f\n", translated, third, pair[0], pair[1]);
  printf("%d %d %.0f\n", is_above, is_wide_above, rounded);
}

static void unused_results_raise(void) {
  feclearexcept(FE_ALL_EXCEPT);
  int before = fetestexcept(FE_DIVBYZERO | FE_OVERFLOW) != 0;
  (void)(1.0 / 0.0);
  int divided = fetestexcept(FE_DIVBYZERO) != 0;
  (void)(float)1e300;
  printf("%d %d %d\n", before, divided, fetestexcept(FE_OVERFLOW) != 0);
}

static void unsigned_conversions_are_exact(void) {
  volatile double huge = 0x1p63, one = 1, nan = NAN;
  volatile long double widest = 0x1p64L - 1;
  volatile unsigned long zero = 0;
  feclearexcept(FE_ALL_EXCEPT);
  unsigned long a = huge, b = one, c = widest;
  double larger = fmax(nan, one);
  int raised = fetestexcept(FE_ALL_EXCEPT);
  fesetround(FE_DOWNWARD);
  double converted = zero;
  fesetround(FE_TONEAREST);
  printf("%lx %lx %lx %g %d %g\n", a, b, c, larger, raised, converted);
}

int main(void) {
  printf("%d\n", divide_twice(1, 3) > 0);
  constants_round_at_run_time();
  unused_results_raise();
  unsigned_conversions_are_exact();
}
