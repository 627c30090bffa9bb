// flags: --passes=mem2reg,instcombine
double plus_zero(double x) { return x + 0.0; }
double times_zero(double x) { return x * 0.0; }
double minus_itself(double x) { return x - x; }
int equals_itself(double x) { return x == x; }
double third(double x) { return x / 3; }
