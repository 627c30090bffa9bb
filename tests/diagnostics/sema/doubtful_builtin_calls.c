char abs(char, char); // expect-warning: -Wincompatible-library-redeclaration
int use(void) { return abs(1, 2); }
void variadic(int first, int last, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, first); // expect-warning: -Wvarargs
    (void)__builtin_va_arg(list, float); // expect-warning: -Wvarargs
}
void promoted(char last, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, last); // expect-warning: -Wvarargs
}
