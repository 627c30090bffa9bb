// `.eh_frame` describes frames with and without a frame pointer, and code that follows an epilogue.
#include <execinfo.h>
#include <stdio.h>

static volatile int sink;

__attribute__((noinline)) static int depth(void) {
    void *frames[64];
    return backtrace(frames, 64);
}

__attribute__((noinline)) static int growing(int n) {
    volatile char room[n + 1];
    room[n] = 0;
    return depth() + room[n];
}

__attribute__((noinline)) static int saving(int n) {
    int a = sink, b = sink, c = sink;
    if (__builtin_expect(n > 5, 1))
        return a;
    int found = n ? saving(n - 1) : growing(a + 100);
    sink = a + b + c;
    return found;
}

int main(void) {
    printf("%d\n", saving(sink + 3) - depth());
}
