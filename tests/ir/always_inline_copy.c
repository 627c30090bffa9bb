// The copy of an always_inline function loses steps and shifts by zero, and the caller goes on in its last block.
static inline __attribute__((always_inline)) int first(const int *p) { return p ? p[0] << 0 : -1; }
int twice(const int *p) { return 2 * first(p); }
