asm(".globl marker\nmarker:");

int operands(int x, int *p) {
    asm volatile("addl %2, %0; movl $1, %1" : "+a"(x), "=m"(*p) : "g"(5) : "memory");
    return x;
}
