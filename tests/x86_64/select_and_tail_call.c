// flags: -O1
int next(int, int);
int larger(int a, int b) { return a > b ? a : b; }
int swap_and_go(int a, int b) { return next(b, a); }
double smaller(double a, double b) { return a < b ? a : b; }
