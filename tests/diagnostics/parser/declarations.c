struct tag { int member; };
size_type unknown; // expect-error
tag without_keyword; // expect-error
_Decimal32 decimal; // expect-error
static extern int two_classes; // expect-error
int char two_types; // expect-error
short double narrow; // expect-error
unsigned float positive; // expect-error
struct stored { static int member; }; // expect-error
struct untyped { *member; }; // expect-error
enum empty {}; // expect-error
int only_ellipsis(...); // expect-error
int unfinished // expect-error
int next;
