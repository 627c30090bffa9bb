// flags: --passes=sroa
struct point { int x, y; };
void use(int *);
int indexed(int i) { int a[2]; a[0] = 3; a[1] = 4; return a[i]; }
int escaped(void) { struct point p; p.x = 1; use(&p.y); return p.x; }
