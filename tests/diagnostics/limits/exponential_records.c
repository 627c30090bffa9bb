// Each level holds two of the one below, yet laying out and classifying the top one takes no time.
#define LEVEL(kind, new, old) typedef kind { old first, second; } new;
#define FOUR(kind, a, old) LEVEL(kind, a##1, old) LEVEL(kind, a##2, a##1) LEVEL(kind, a##3, a##2) LEVEL(kind, a, a##3)
#define SIXTEEN(kind, a, old) FOUR(kind, a##a, old) FOUR(kind, a##b, a##a) FOUR(kind, a##c, a##b) FOUR(kind, a, a##c)
#define TOWER(kind, a, base) SIXTEEN(kind, a##p, base) SIXTEEN(kind, a##q, a##p) SIXTEEN(kind, a##r, a##q) SIXTEEN(kind, a, a##r)
TOWER(struct, aligned, struct { __int128 none[0]; })
TOWER(union, padding, struct { int : 3; })
struct small { float number; padding rest; };
void take(aligned nothing, struct small value) {}
