// flags: -O1
_Noreturn void fail(void);
void use(int);
int checked(int *p) {
    if (!p)
        fail();
    use(*p);
    return *p;
}
