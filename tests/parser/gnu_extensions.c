int renamed __asm__("other") __attribute__((aligned(8)));
void f(void) {
    __label__ out;
    __typeof__(a) copy = ({ a ?: b; });
    __asm__ volatile("nop" : "=r"(a) : [in] "m"(b) : "memory");
    goto *&&out;
}
