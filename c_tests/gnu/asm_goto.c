// `asm goto` reaches each of its labels or falls through, and its outputs hold on every path.
#include <stdio.h>

static int classify(int value) {
    int doubled = value;
#ifdef __x86_64__
    asm goto("addl %0, %0; cmpl %1, %0; jl %l[small]; jg %l[large]" : "+r"(doubled) : "r"(10) : "cc" : small, large);
#else
    asm goto("add %w0, %w0, %w0; cmp %w0, %w1; b.lt %l[small]; b.gt %l[large]" : "+r"(doubled) : "r"(10) : "cc" : small, large);
#endif
    return doubled;
small:
    return -doubled;
large:
    return 100 + doubled;
}

int main(void) {
    printf("%d %d %d\n", classify(2), classify(5), classify(9));
}
