int first, second, array[4];
extern int maybe __attribute__((weak));

int known(void) { return (&first == &second) + (&array[1] != 0); }
int unknown(void) { return (&maybe != 0) + (&array[4] == &first); }
