void *buffer[5];

int dispatch(int n) {
    static void *const targets[] = {&&again, &&done};
again:
    goto *targets[!n--];
done:
    if (__builtin_setjmp(buffer))
        return 1;
    __builtin_longjmp(buffer, 1);
}
