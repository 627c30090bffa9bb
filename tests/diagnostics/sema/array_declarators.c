int n;
typedef char aligned __attribute__((aligned(4)));
int functions[2](void); // expect-error
struct opaque incomplete[2]; // expect-error
aligned padded[2]; // expect-error
int real_size[1.5]; // expect-error
int negative[-1]; // expect-error
int variable[n]; // expect-error
int modified[static 2]; // expect-error
char huge[1L << 40][1L << 40]; // expect-error
void block(void) {
    static int lasting[n]; // expect-error
    int unsized[]; // expect-error
}
