// flags: --passes=mem2reg,globalopt,instcombine,gvn
static int pointed_to = 1, as_integer = 2;
__attribute__((used)) static int named_in_assembly = 3;
int *pointer = &pointed_to;
long address(void) { return (long)&as_integer; }
int sum(void) { return pointed_to + as_integer + named_in_assembly; }
