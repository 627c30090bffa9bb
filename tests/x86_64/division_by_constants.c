// flags: -O1
unsigned tenth(unsigned n) { return n / 10; }
long seventh(long n) { return n / 7; }
int quarter(int n) { return n / 4; }
