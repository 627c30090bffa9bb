// flags: -O1
volatile int sink;

__attribute__((noinline)) void leaf(int n) {
    sink = n; // LEAF
    sink = n + 1;
}

__attribute__((noinline)) int middle(int n) {
    char room[n];
    room[0] = sink;
    leaf(room[0]);
    return sink + n;
}

int main(void) {
    int first = sink;
    return middle(first + 3) + first == 0;
}

// gdb: break $LEAF
// gdb: run
// gdb: backtrace
//> #0  leaf (
//> optimised_lines_and_backtraces.c:5
//> in middle (
//> optimised_lines_and_backtraces.c:12
//> in main () at optimised_lines_and_backtraces.c:18
// gdb: next
//> sink = n + 1;
