#define EARLIER banned
#pragma GCC poison banned
int EARLIER;
extern int banned; // expect-error
#define LATER banned // expect-error
#pragma GCC error "stop" // expect-error
#pragma clang section text = ".hot" // expect-error
