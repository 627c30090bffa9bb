_Atomic int counter;

int operators(int n) { return counter += n, counter *= 2, counter; }
int builtins(int *p) { return __atomic_fetch_or(p, 1, __ATOMIC_RELEASE) + __sync_val_compare_and_swap(p, 0, 1); }
