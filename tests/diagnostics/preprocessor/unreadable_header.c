#define TEN(x) x ## x ## x ## x ## x ## x ## x ## x ## x ## x
#define HUNDRED(x) TEN(x)
#define TOO_LONG_FOR_A_FILE <HUNDRED(TEN(name))>
#include TOO_LONG_FOR_A_FILE // expect-error
