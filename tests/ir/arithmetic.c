int signed_overflow_is_undefined(int a, int b) { return a * b + -a / b; }
unsigned unsigned_wraps(unsigned a, long b) { return (a - 1) % 7 >> b; }
char narrow_is_promoted(char c) { return c += 2; }
double product_and_sum_fuse(double a, float b, int c) { return a * b - c; }
_Bool is_stored_as_a_byte(_Bool flag, void *pointer) { return flag = pointer; }
