// flags: -Wall
const const int twice = 1; // expect-warning: -Wduplicate-decl-specifier
_Complex plain;
struct unfinished { int last };
struct point { int x; } old = { x: 1 }; // expect-warning: -Wgnu-designator
_Static_assert(1); // expect-warning: -Wc23-extensions
int alignment = _Alignof(twice); // expect-warning: -Wgnu-alignof-expression
void act(void);
void layout(int a, int b) {
    if (a); // expect-warning: -Wempty-body
    if (a) if (b) act(); else act(); // expect-warning: -Wdangling-else
    if (a)
        act();
        act(); // expect-warning: -Wmisleading-indentation
}
