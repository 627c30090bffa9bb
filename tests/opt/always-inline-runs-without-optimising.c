// flags: -O0
void use(void *);
static inline __attribute__((always_inline)) void scratch(unsigned long n) { use(__builtin_alloca(n)); }
static inline void only_hinted(void) {}
void caller(void) { scratch(8); only_hinted(); }
