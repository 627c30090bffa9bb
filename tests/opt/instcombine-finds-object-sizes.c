// flags: --passes=mem2reg,instcombine
extern char elsewhere[4];
unsigned long known(void) { char buffer[16], *p = buffer + 3; return __builtin_object_size(p, 0); }
unsigned long declared(void) { char *p = elsewhere; return __builtin_object_size(p, 0); }
unsigned long unknown(char *p) { return __builtin_object_size(p, 0); }
