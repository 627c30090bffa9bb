unsigned long long huge = 18446744073709551615; // expect-warning: -Wimplicitly-unsigned-literal
float too_large = 1e39f; // expect-warning: -Wliteral-range
double too_small = 1e-400; // expect-warning: -Wliteral-range
const char *no_function = __func__; // expect-warning: -Wpredefined-identifier-outside-function
