#define PAIR(a, b) a + b
#define JOIN(a, b) a ## b
#define OPEN PAIR(1,
#define ID(x) x
int few = PAIR(1); // expect-error
int many = PAIR(1, 2, 3); // expect-error
int pasted = 1 JOIN(+, -) 2; // expect-error
int open = ID(OPEN); // expect-error
int included = ID(1
#include <stddef.h> // expect-error
);
