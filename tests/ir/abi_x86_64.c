struct mixed { char *p; float f; };
struct floats { float x, y, z; };
struct large { long words[3]; };

struct mixed in_two_registers(struct mixed m) { return m; }
struct floats as_vectors(struct floats);
struct large in_memory(struct large);
short extended(signed char, _Bool, unsigned short);

void caller(struct floats *f, struct large *l) { as_vectors(*f), in_memory(*l), extended(1, 1, 1); }
double variadic(__builtin_va_list list) { return __builtin_va_arg(list, double); }
