// expect-error is for the next line, which the directive makes line 1.
#line 1 "includes_itself.c"
#include __FILE__
