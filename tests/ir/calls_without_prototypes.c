int defined_later(), never_defined();
int old_style(n, real) int n; double real; { return n + real; }

int caller(void) { return defined_later(1) + never_defined(2) + old_style(3, 4); }
int defined_later(int n) { return n; }
