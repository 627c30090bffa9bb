// flags: -pedantic
#define NAMED(rest...) // expect-warning: -Wvariadic-macros
#define FIXED __VA_ARGS__ // expect-warning: -Wvariadic-macros
#define AT_LEAST_ONE(first, ...) first
#define IS_SET(x) defined x
#import <stddef.h> // expect-warning: -Wgnu-include-next
int omitted = AT_LEAST_ONE(1); // expect-warning: -Wvariadic-macro-arguments-omitted
int embedded = AT_LEAST_ONE(1,
#undef NAMED // expect-warning: -Wembedded-directive
);
#if IS_SET(X) // expect-warning: -Wexpansion-to-defined
#elifdef X // expect-warning: -Wc23-extensions
#endif
# 15 // expect-warning: -Wgnu-line-marker
#line 0 // expect-warning: -Wgnu-zero-line-directive
