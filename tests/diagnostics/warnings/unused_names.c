// flags: -Wall -Wextra
void release(int *);

int parameters(int ignored, int only_set, int cast_away, __attribute__((unused)) int excused) { // expect-warning: -Wunused-but-set-parameter expect-warning: -Wunused-parameter
    only_set = 1;
    (void)cast_away;
    return 0;
}

unsigned long variables(void) {
    int never; // expect-warning: -Wunused-variable
    static int never_static; // expect-warning: -Wunused-variable
    int only_set = 0; // expect-warning: -Wunused-but-set-variable
    int measured = 0, typed = 0;
    volatile int device; // expect-warning: -Wunused-but-set-variable
    __attribute__((cleanup(release))) int guard = 0;
    void (*callback)(int named_in_prototype) = 0;
    only_set += 2;
    only_set++;
    device = 1;
    typed = 1;
    __typeof__(typed) copy = callback != 0;
forgotten: // expect-warning: -Wunused-label
    return sizeof measured + copy;
}
