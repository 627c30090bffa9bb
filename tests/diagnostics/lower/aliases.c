void dangling(void) __attribute__((alias("nothing"))); // expect-error
void first(void) __attribute__((alias("second")));
void second(void) __attribute__((alias("first"))); // expect-error
