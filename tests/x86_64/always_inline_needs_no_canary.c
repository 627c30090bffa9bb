// flags: -O0 -fstack-protector-all
static inline __attribute__((always_inline)) void set(long *canary) { *canary = 1; }
__attribute__((no_stack_protector)) void start(long *canary) { set(canary); }
