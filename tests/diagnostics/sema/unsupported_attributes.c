int windows(void) __attribute__((ms_abi)); // expect-error
int overloaded(int) __attribute__((overloadable)); // expect-error
