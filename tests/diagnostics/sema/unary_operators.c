struct bits { int field : 3; int whole; } bits;
struct opaque *opaque;
void unary(register int kept) {
    *opaque; // expect-error
    bits++; // expect-error
    &bits.field; // expect-error
    &kept; // expect-error
    &1; // expect-error
    *1; // expect-error
    -bits; // expect-error
    ~1.0; // expect-error
    sizeof(struct opaque); // expect-error
    sizeof bits.field; // expect-error
    __builtin_offsetof(int, whole); // expect-error
    __builtin_offsetof(struct bits, field); // expect-error
}
