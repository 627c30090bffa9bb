// A number that is added to a name may make it that of another value, whichever of the two comes first.
int later(int a) { int sum = a + a + a; int add1 = sum; return add1; }
int sooner(int mul1, int mul) { return mul1 * mul * mul; }
int quoted(int π) { { int π = 1; } return π; }
// `x1` and the number 1 read as `x` and the number 11 do.
#define X { int x; }
void split(void) { int x1; { int x1; } X X X X X X X X X X X }
void too_long_to_pad(void) { int fifteen_letters; { int fifteen_letters; } int twelve_chars; { int twelve_chars; } }
