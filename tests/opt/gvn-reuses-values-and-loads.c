// flags: --passes=mem2reg,instcombine,gvn
struct pair { int first, second; };
int commuted(int x, int y) { return (x + y) * (y + x); }
int other_member(struct pair *p) { p->first = 1; p->second = 2; return p->first; }
int either_store(int *p, int c) { if (c) *p = 1; else *p = 2; return *p; }
int implied(int x) { if (x > 10) return x > 5; return 0; }
int weakest_promise(int x) { int a = x + 1; return a ^ (int)((unsigned)x + 1); }
