// flags: -O1
void a(void), b(void), c(void), d(void), far(void);
void dispatch(int n) {
    switch (n) {
    case 10: a(); break;
    case 11: b(); break;
    case 13: c(); break;
    case 14: d(); break;
    case 5000: far(); break;
    }
}
