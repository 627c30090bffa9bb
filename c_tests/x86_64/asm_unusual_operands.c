// Operands on the x87 stack, in the flags, in SSE registers, in scratch registers and behind pointers.
#include <stdio.h>

static int table[4] = {1, 2, 3, 4};

int main(void) {
    volatile int three = 3;
    long double root, scaled;
    __asm__("fsqrt" : "=t"(root) : "0"(6.25L));
    __asm__("fmul %%st(1), %%st" : "=t"(scaled) : "0"(root), "u"(4.0L));
    double sum = 1.5;
    __asm__("addsd %1, %0" : "+x"(sum) : "xm"(sum * three));
    printf("%Lg %Lg %g\n", root, scaled, sum);

    unsigned value = -three, high;
    int carried, zero;
    __asm__("addl %3, %0" : "+r"(value), "=@ccc"(carried), "=@ccz"(zero) : "ri"(three));
    __asm__("{movzbl %h1, %0|movzx %0, %h1}" : "=Q"(high) : "Q"(0x1234 * three));
    printf("%u %d %d %x\n", value, carried, zero, high);

    register long r11 __asm__("r11") = three, r10 __asm__("r10") = 40;
    __asm__("xchg %0, %1" : "+r"(r11), "+r"(r10));
    long first = r11, second = r10;
    __asm__("incl %0; addl $%c2, %1" : "+rm"(table[three]), "+m"(table[1]) : "i"(10));
    __asm__ volatile("xor %%ebx, %%ebx; xor %%r15d, %%r15d; jmp .Lover%=; ud2; .Lover%=:" ::: "rbx", "r15");
    __asm__("incl %0" : "+m,r"(table[three]));
    float chosen = 2;
    __asm__("addss %%xmm0, %0" : "+&x"(chosen) : "Yz"(0.5f));
    printf("%g\n", chosen);
    printf("%ld %ld %d %d\n", first, second, table[3], table[1]);
}
