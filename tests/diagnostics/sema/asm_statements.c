// flags: --target=x86_64-linux-gnu
void operands(int n) {
    __asm__("" : "r"(n)); // expect-error
    __asm__("" : : "=r"(n)); // expect-error
    __asm__("" : "=r"(n + 1)); // expect-error
    __asm__("" : : : "nonesuch"); // expect-error
    __asm__("mov %1, %0" : "=r"(n)); // expect-error
    __asm__("mov %[missing], %0" : "=r"(n)); // expect-error
}
