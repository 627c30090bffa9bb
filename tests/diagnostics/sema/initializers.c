struct point { int x, y; };
struct flexible { int count, items[]; };
int function(void) = 0; // expect-error
int from_number[2] = 1; // expect-error
int from_string[2] = "a"; // expect-error
struct point from_scalar = 1; // expect-error
int by_name[2] = { .x = 1 }; // expect-error
struct point by_index = { [0] = 1 }; // expect-error
struct point unknown = { .z = 1 }; // expect-error
int scalar = { .x = 1 }; // expect-error
int beyond[2] = { [2] = 1 }; // expect-error
int before[] = { [-1] = 1 }; // expect-error
int backwards[4] = { [2 ... 1] = 1 }; // expect-error
struct { struct {} empty; int after; } elided = { 1 }; // expect-error
void block(int n) {
    int variable[n] = { 1 }; // expect-error
    struct flexible automatic = { 1, { 2 } }; // expect-error
}
