// flags: --passes=mem2reg,instcombine
int constants(int x) { return (x + 1) + 2 - 3; }
int cancelled(int x, int y) { return (x + y) - y; }
unsigned powers(unsigned x) { return x * 8 + x / 4 + x % 16; }
int promoted(unsigned char c) { return c == 'a'; }
int impossible(unsigned char c) { return c > 255; }
double halved(double x) { return x / 2; }
void small_copy(void *to, const void *from) { __builtin_memcpy(to, from, 4); }
int from_table(void) { static const int primes[] = {2, 3, 5}; return primes[2]; }
