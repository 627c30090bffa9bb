// flags: --passes=mem2reg,simplifycfg,tailcallelim
unsigned gcd(unsigned a, unsigned b) { return b ? gcd(b, a % b) : a; }
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
