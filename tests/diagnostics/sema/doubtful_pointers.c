int function(int), other(int);
void mismatches(const int *to_const, int *to_int, unsigned *to_unsigned, long *to_long, const int **nested) {
    to_int = to_const; // expect-warning: -Wincompatible-pointer-types-discards-qualifiers
    nested = &to_int; // expect-warning: -Wincompatible-pointer-types-discards-qualifiers
    to_int = to_unsigned; // expect-warning: -Wpointer-sign
    (void)(to_int == to_long); // expect-warning: -Wcompare-distinct-pointer-types
    (void)(to_int == 1); // expect-warning: -Wpointer-integer-compare
    (void)(to_int < 1);
    (void)(function < other); // expect-warning: -Wordered-compare-function-pointers
    (void)(*to_int ? to_int : to_long); // expect-warning: -Wpointer-type-mismatch
    (void)(*to_int ? to_int : 1); // expect-warning: -Wconditional-type-mismatch
}
char *from_character = '\0'; // expect-warning: -Wnon-literal-null-conversion
