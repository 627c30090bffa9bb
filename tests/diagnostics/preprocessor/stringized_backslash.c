#define TEXT(x) #x
char *text = TEXT(a \ ); // expect-warning: -Winvalid-pp-token
