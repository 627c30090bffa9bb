int broken __asm__("two\nlines") = 1;
int statement __asm__("one; two") = 1;
__attribute__((section(".bss.mine"))) int not_zero = 1;
void frame(void) { volatile char huge[1l << 31]; huge[0] = 0; }
void modifier(double x) { __asm__("nop %h0" : : "x"(x)); }
