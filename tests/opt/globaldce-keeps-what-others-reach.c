// flags: --passes=globaldce
__attribute__((used)) static void kept(void) {}
__attribute__((constructor)) static void first(void) {}
static void aliased(void) {}
static void in_table(void) {}
void other_name(void) __attribute__((alias("aliased")));
void (*table[])(void) = {in_table};
