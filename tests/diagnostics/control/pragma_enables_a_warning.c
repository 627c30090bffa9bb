int quiet(int n) { { int n = 0; return n; } }
#pragma GCC diagnostic warning "-Wshadow"
int loud(int n) { { int n = 0; return n; } } // expect-warning: -Wshadow
int after;
