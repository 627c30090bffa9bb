void release(int *);
void undefined(void) { goto missing; } // expect-error
void twice(void) { again:; again:; } // expect-error
void into_array(int n) {
    goto inside; // expect-error
    int array[n];
inside:;
}
void into_cleanup(int n) {
    switch (n) {
        int guarded __attribute__((cleanup(release)));
    case 1:; // expect-error
    }
}
void into_expression(void) {
    goto inside; // expect-error
    ({ inside:; });
}
void nowhere(void *address) { goto *address; } // expect-error
