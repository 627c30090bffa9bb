// flags: -fverbose-asm
struct point { int x, y; };
int distance(int, int);

int measure(struct point *p, int limit) {
    p->x += 2;
    if (p->y < limit)
        return distance(p->x, p->y);
    return 0;
}
