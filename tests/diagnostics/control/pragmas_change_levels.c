int function(const int *to_const) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wint-conversion"
    int number = to_const;
#pragma GCC diagnostic error "-Wincompatible-pointer-types-discards-qualifiers"
    int *first = to_const; // expect-error
#pragma GCC diagnostic pop
    int *second = to_const;
    return to_const; // expect-error
}
