// flags: -O1 -fstack-protector-strong -fstack-clash-protection
void fill(char *);
void large(void) {
    char buffer[10000];
    fill(buffer);
}
