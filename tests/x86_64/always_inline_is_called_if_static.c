// flags: -O0
static inline __attribute__((always_inline)) void called(void) { __asm__(".p2align 5"); }
extern inline __attribute__((always_inline, gnu_inline)) void inlined(void) { called(); }
void caller(void) { inlined(); }
