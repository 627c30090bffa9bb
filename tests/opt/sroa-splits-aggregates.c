// flags: --passes=sroa,instcombine
struct point { int x, y; };
int copied(struct point *from) { struct point p = *from; return p.y; }
int passed(struct point p) { return p.x + p.y; }
unsigned punned(float f) { union { float f; unsigned u; } both = {f}; return both.u; }
