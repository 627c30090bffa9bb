_BitInt(129) wide; // expect-error
_Complex _BitInt(8) complex_bits; // expect-error
register long stack __asm__("rsp"); // expect-error
