#inculde <stddef.h> // expect-error
#include stddef.h // expect-error
#include "" // expect-error
#error stop here // expect-error
#ident 3 // expect-error
#line 0x10 // expect-error
#line 10 name // expect-error
# 10 "name" 7 // expect-error
#embed __FILE__ colour(blue) // expect-error
#embed __FILE__ limit(-1) // expect-error
int outside = __has_include(<stddef.h>); // expect-error
_Pragma(3) // expect-error
