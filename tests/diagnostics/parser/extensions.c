// flags: -pedantic
int attribute [[maybe_unused]]; // expect-warning: -Wc23-extensions
_BitInt(7) precise; // expect-warning: -Wbit-int-extension
; // expect-warning: -Wextra-semi
int range[2] = { [0 ... 1] = 1 }; // expect-warning: -Wgnu-designator
_Complex int gaussian; // expect-warning: -Wgnu-complex-integer
int *_Nonnull annotated; // expect-warning: -Wnullability-extension
void statements(int n) {
    __auto_type copy = n; // expect-warning: -Wgnu-auto-type
    n = ({ copy; }); // expect-warning: -Wgnu-statement-expression
    n = n ?: 1; // expect-warning: -Wgnu-conditional-omitted-operand
    (void)&&end; // expect-warning: -Wgnu-label-as-value
end:
    n = _Generic(int, int: 1); // expect-warning: -Wc2y-extensions
}
