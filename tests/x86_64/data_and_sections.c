// flags: -fdata-sections -ffunction-sections
int zeros[100];
short numbers[] = {1, -2, 3};
const char *const names[] = {"quote\" and\nbreak", 0};
_Thread_local int counter = 1;
__attribute__((weak, visibility("hidden"), section("with space"))) int *pointer = &zeros[2];
extern short other_name[3] __attribute__((alias("numbers")));
int odd __asm__("odd name") = 4;
__attribute__((constructor(200))) static void start(void) {}
