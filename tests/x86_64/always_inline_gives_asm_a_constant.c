// flags: -O0
static inline __attribute__((always_inline)) int vector(void) { return 3; }
void interrupt(void) { __asm__("int %0" : : "i"(vector())); }
