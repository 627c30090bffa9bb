// `__builtin_longjmp` restores only the frame, so the function that it returns to keeps nothing in registers.
#include <stdio.h>

static void *buffer[5];

__attribute__((noinline)) static void leave(void) {
    __asm__ volatile("xor %%ebx, %%ebx; xor %%r12d, %%r12d" ::: "rbx", "r12");
    __builtin_longjmp(buffer, 1);
}

__attribute__((noinline)) static int attempt(int n) {
    if (__builtin_setjmp(buffer))
        return n * 2;
    leave();
    return -1;
}

int main(void) {
    int total = 0;
    for (volatile int step = 1; step < 5; step++)
        total += attempt(step);
    printf("%d\n", total);
}
