// Each level doubles the size of the type when it is written out, yet comparing two takes no time.
#define LEVEL(name, new, old) typedef void (*name##new)(name##old, name##old);
#define FOUR(name, a, old) LEVEL(name, a##1, old) LEVEL(name, a##2, a##1) LEVEL(name, a##3, a##2) LEVEL(name, a, a##3)
#define SIXTEEN(name, a, old) FOUR(name, a##a, old) FOUR(name, a##b, a##a) FOUR(name, a##c, a##b) FOUR(name, a, a##c)
#define TOWER(name) SIXTEEN(name, p, base) SIXTEEN(name, q, p) SIXTEEN(name, r, q) SIXTEEN(name, top, r)
typedef int (*left_base)[], (*right_base)[1];
TOWER(left_)
TOWER(right_)
extern left_top object;
extern right_top object;
