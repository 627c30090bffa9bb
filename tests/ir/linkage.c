static int never_used(void) { return 1; }
static int used_later(void);
inline int inline_only(void) { return 2; }
inline int made_external(void) { return 3; }
extern int made_external(void);
int tentative[];
__attribute__((weak)) int weak = 4;
extern int alias __attribute__((alias("weak")));
__attribute__((section(".mine"), used, aligned(64))) static int kept;

int caller(void) { return used_later() + inline_only(); }
static int used_later(void) { return tentative[0]; }
