enum colour { RED, GREEN = 5, BLUE = -1 };
typedef struct node { struct node *next; const char *name; double weights[2]; } node;
struct flags { unsigned ready : 1; int level : 5; unsigned long wide : 40; union { short half; char bytes[2]; }; };

node last = {0, "last", {0.5, 2}};
static int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
_Thread_local long per_thread = 77;

static int inspect(node first, enum colour colour, long double extended, int (*callback)(void)) {
    static unsigned calls = 8;
    struct flags flags = {1, -3, 1ul << 39, {0x4241}};
    __int128 huge = (__int128)1 << 70;
    _Bool yes = 1;
    _Complex float z = 1.5f;
    return calls++ + grid[0][0] + flags.level + yes + !huge + !z; // HERE
}

int main(void) {
    return !inspect((node){&last, "first", {1, 3}}, GREEN, 2.25L, main);
}

// gdb: break $HERE
// gdb: run
// gdb: info args
//> "first", weights = {1, 3}}
//> colour = GREEN
//> extended = 2.25
//> <main>
// gdb: print *first.next
//> {next = 0x0, name =
//> "last", weights = {0.5, 2}}
// gdb: print flags
//> {ready = 1, level = -3, wide = 549755813888, {half = 16961, bytes = "AB"}}
// gdb: print grid
//> {{1, 2, 3}, {4, 5, 6}}
// gdb: print calls
//> = 8
// gdb: print per_thread
//> = 77
// gdb: print/x huge
//> 0x400000000000000000
// gdb: print yes
//> true
// gdb: print z
//> 1.5 + 0i
// gdb: print (enum colour)-1
//> BLUE
// gdb: whatis first
//> type = node
// gdb: ptype callback
//> int (*)(void)
