// flags: --target=aarch64-linux-gnu -emit-llvm
// Each level holds two of the one below, yet classifying the top one takes no time.
#define LEVEL(kind, new, old) typedef kind { old first, second; } new;
#define FOUR(kind, a, old) LEVEL(kind, a##1, old) LEVEL(kind, a##2, a##1) LEVEL(kind, a##3, a##2) LEVEL(kind, a, a##3)
#define SIXTEEN(kind, a, old) FOUR(kind, a##a, old) FOUR(kind, a##b, a##a) FOUR(kind, a##c, a##b) FOUR(kind, a, a##c)
#define TOWER(kind, a, base) SIXTEEN(kind, a##p, base) SIXTEEN(kind, a##q, a##p) SIXTEEN(kind, a##r, a##q) SIXTEEN(kind, a, a##r)
TOWER(struct, empty, struct {})
TOWER(union, padding, struct { int : 3; })
TOWER(union, floats, float)
typedef void *pointer;
TOWER(union, pointers, pointer)
void take(empty nothing, padding bits, floats number, pointers address) {}
