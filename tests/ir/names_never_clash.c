// A number that is added to a name may make it that of another value, whichever of the two comes first.
int later(int a) { int sum = a + a + a; int add1 = sum; return add1; }
int sooner(int mul1, int mul) { return mul1 * mul * mul; }
int quoted(int π) { { int π = 1; } return π; }
