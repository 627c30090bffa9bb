// flags: -Wall -Wextra
#define TWICE(x) ((x) * 2)
int effect(void);
__attribute__((pure)) int pure(void);
__attribute__((const)) int constant(void);
__attribute__((warn_unused_result)) int important(void);

int drop(int a, int *p, volatile int *device) {
    a + 1; // expect-warning: -Wunused-value
    *p; // expect-warning: -Wunused-value
    a == 1; // expect-warning: -Wunused-comparison
    a < 1; // expect-warning: -Wunused-comparison
    pure(); // expect-warning: -Wunused-value
    constant(); // expect-warning: -Wunused-value
    important(); // expect-warning: -Wunused-result
    *device;
    *p++ = 0;
    TWICE(a);
    a && effect();
    a ? effect() : 0;
    (void)important();
    (effect(), 0);
    a = ({ effect(); a + 1; });
    return (a, 1); // expect-warning: -Wunused-value
}
