struct point { int x; } point;
struct frozen { const int x; } frozen;
int array[2], function(int);
const int constant;
void assign(const int *to_const, long *to_long, void (*callback)(void)) {
    int *pointer, number;
    1 = 2; // expect-error
    array = 0; // expect-error
    constant = 1; // expect-error
    frozen = frozen; // expect-error
    *to_const = 1; // expect-error
    point = 1; // expect-error
    pointer = 1; // expect-error
    number = pointer; // expect-error
    pointer = to_long; // expect-error
    callback = function; // expect-error
    pointer *= 2; // expect-error
}
