int add(a, b) int a, b; { return a + b; } // expect-warning: -Wdeprecated-non-prototype
int unknown();
int call(void) { return unknown(1); } // expect-warning: -Wdeprecated-non-prototype
int too_few(void) { return add(1); }
