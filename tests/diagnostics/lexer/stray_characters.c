int at = 1 @; // expect-error
int curly = ‘1’; // expect-error
int latin1 = 1 �; // expect-error
#define ONLY_STRINGIZED(x) #x
char *harmless = ONLY_STRINGIZED(@ `);
