#define VALUE 1
#pragma push_macro("VALUE")
#undef VALUE
#define VALUE 2
VALUE
#pragma pop_macro("VALUE")
VALUE _Pragma("pack(push, 2)") after
