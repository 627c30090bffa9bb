void clobbers(int x, float y) {
    __asm__("" : : "a"(x) : "eax"); // expect-error
    __asm__("" : "=&c"(x) : : "cl"); // expect-error
    __asm__("" : "+d"(x) : : "%rdx"); // expect-error
    __asm__("" : : "D"(x) : "5"); // expect-error
    __asm__("" : : "Yz"(y) : "xmm0"); // expect-error
    __asm__("" : : "a"(x) : "ebx", "memory");
    __asm__("" : "=@cca"(x) : : "eax");
    register int tenth __asm__("r10") = 1;
    __asm__("" : : "r"(tenth) : "r10d"); // expect-error
    __asm__("" : : "r"(tenth + 1) : "r10");
}

void operands(int x, int y) {
    __asm__("" : "=r"(x) : "0"(y), "0"(y)); // expect-error
    __asm__("" : [a] "=r"(x) : [a] "r"(y)); // expect-error
    __asm__("" : "=r,m"(x) : "r"(y)); // expect-error
    __asm__ goto("" : : [end] "r"(x) : : end); // expect-error
end:;
}
