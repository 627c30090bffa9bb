// flags: -Wall
static int function(void) { return 0; } // expect-warning: -Wunused-function
static int object; // expect-warning: -Wunused-variable
static const int constant = 1; // expect-warning: -Wunused-const-variable
static int excused __attribute__((unused));
void types(void) {
    typedef int unused; // expect-warning: -Wunused-local-typedef
    typedef int used;
    (void)(used)0;
}
