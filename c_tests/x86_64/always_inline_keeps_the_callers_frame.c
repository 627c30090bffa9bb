// Where a call would show, an always_inline function is inlined at every level of optimisation.
#include <stdio.h>

#define INLINE static inline __attribute__((always_inline))

INLINE void *frame(void) { return __builtin_frame_address(0); }
INLINE void *frame_through_another(void) { return frame(); }

int main(void) {
    printf("%d\n", frame_through_another() == __builtin_frame_address(0));
}
