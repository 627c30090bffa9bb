struct large { long words[4]; };

static struct large build(int length) {
    struct large result = {{7, 8, 9, 10}};
    _Alignas(64) int aligned = 11;
    int squares[length];
    for (int i = 0; i < length; i++)
        squares[i] = i * i;
    int name = 1;
    {
        const char *name = "inner";
        aligned += *name; // INNER
    }
    result.words[0] = name + squares[1]; // OUTER
    return result;
}

int main(void) {
    return build(4).words[0] != 2;
}

// gdb: break $INNER
// gdb: break $OUTER
// gdb: run
// gdb: print name
//> "inner"
// gdb: print aligned
//> = 11
// gdb: print squares
//> {0, 1, 4, 9}
// gdb: print result
//> {words = {7, 8, 9, 10}}
// gdb: continue
// gdb: print name
//> = 1
// gdb: set variable name = 5
// gdb: finish
//> {words = {6, 8, 9, 10}}
