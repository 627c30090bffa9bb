void fixed(int last) {
    __builtin_va_list list;
    __builtin_va_start(list, last); // expect-error
    __builtin_va_arg(last, int); // expect-error
    __builtin_va_arg(list, int(void)); // expect-error
    __builtin_isnan(1); // expect-error
    __builtin_prefetch(&last, 2); // expect-error
    __atomic_load_n(last, 0); // expect-error
    __builtin_add_overflow(1, 2, 3); // expect-error
}
