// flags: --passes=mem2reg,inline,globaldce
struct big { long a, b, c; };
static int twice(int n) { return n + n; }
static int four_times(int n) { return twice(twice(n)); }
static long changes_its_copy(struct big value) { return ++value.a; }
int nested(int x) { return four_times(x); }
long by_value(struct big *p) { return changes_its_copy(*p); }
