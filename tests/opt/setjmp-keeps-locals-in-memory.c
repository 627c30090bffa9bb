// flags: -O1
int _setjmp(void *);
void use(int);
void reentered(void *buffer, int x) {
    int saved = x;
    if (_setjmp(buffer))
        use(saved);
}
