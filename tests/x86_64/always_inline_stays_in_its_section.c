// flags: -O0
static inline __attribute__((always_inline)) int inner(void) { return 7; }
static inline __attribute__((always_inline)) int outer(void) { return inner(); }
__attribute__((section(".boot"))) int boot(void) { return outer(); }
