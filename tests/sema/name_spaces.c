struct same { int same; } same;
void f(void) { same: same.same = 1; goto same; }
