struct point { int x, y; } origin(void);
struct large { int numbers[8]; } global = {1};
void take(const int *, struct large);

void constant_literal_is_copied(void) { take((int[]){1, 2, 3, 4, 5}, global); }
int condition_is_a_value(int n) { if (n && origin().x) return 1; return 0; }
int at_least(int numbers[static 4]) { return numbers[0]; }
