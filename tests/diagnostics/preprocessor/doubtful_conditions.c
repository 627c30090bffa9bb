// flags: -Wundef -Wextra
#if MISSING // expect-warning: -Wundef
#endif
#if 0 && NOT_EVALUATED
#endif
#if 0x7fffffffffffffff + 1 // expect-warning: -Winteger-overflow
#endif
#if 9223372036854775808 // expect-warning: -Wimplicitly-unsigned-literal
#endif
#define HAS_X defined X
#if HAS_X // expect-warning: -Wexpansion-to-defined
#endif extra // expect-warning: -Wextra-tokens
