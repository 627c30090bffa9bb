// flags: -fwrapv -funsigned-char -fcommon -fshort-enums -fno-builtin -fdiscard-value-names
enum small { A, B } merged;
unsigned long strlen(const char *);

int wraps(char c) { return c + 1 + strlen("called"); }
