int object = 1;
int object = 2; // expect-error
int function(int);
long function(int); // expect-error
int kind;
int kind(void); // expect-error
int external;
static int external; // expect-error
static int internal;
int internal; // expect-error
int shared;
_Thread_local int shared; // expect-error
typedef int type;
typedef long type; // expect-error
enum { CONSTANT, CONSTANT }; // expect-error
struct opaque never_completed; // expect-error
void block(int parameter) {
    int parameter; // expect-error
    struct opaque local; // expect-error
    extern int linked = 1; // expect-error
    extern long object; // expect-error
}
