// flags: --target=aarch64-linux-gnu
struct mixed { char *p; float f; };
struct floats { float x, y, z; };
struct large { long words[3]; };

struct mixed in_two_registers(struct mixed m) { return m; }
struct floats homogeneous(struct floats);
struct large by_reference(struct large);

long double caller(struct floats *f, struct large *l, char is_unsigned) {
    homogeneous(*f), by_reference(*l);
    return is_unsigned;
}
double variadic(__builtin_va_list list) { return __builtin_va_arg(list, double); }
