// flags: -O1
void hit(void);
static int is_blank(int c) { return c == ' ' || c == '\t'; }
void blank(int c) { if (is_blank(c)) hit(); }
