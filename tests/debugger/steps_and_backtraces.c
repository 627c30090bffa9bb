static int factorial(int n) {
    if (n < 2)
        return 1; // BASE
    return n * factorial(n - 1);
}

int main(void) {
    int total = 0;
    for (int i = 3; i < 5; i++) {
        total += factorial(i);
        if (total > 5)
            break;
    }
    return total - 6;
}

// gdb: break main
// gdb: run
//> int total = 0;
// gdb: next
//> for (int i = 3;
// gdb: next
//> total += factorial(i);
// gdb: step
//> factorial (n=3)
//> if (n < 2)
// gdb: tbreak $BASE
// gdb: continue
// gdb: backtrace
//> #0  factorial (n=1) at steps_and_backtraces.c:3
//> factorial (n=2) at steps_and_backtraces.c:4
//> factorial (n=3)
//> main () at steps_and_backtraces.c:10
// gdb: up 2
// gdb: finish
//> Value returned is $1 = 6
// gdb: next
//> if (total > 5)
// gdb: next
//> break;
// gdb: next
//> return total - 6;
