#define TWICE(x) x x
#define NAME TWICE
#define SELF SELF + 1
#define PING PONG
#define PONG PING
NAME(a) NAME ;
SELF PING PONG
TWICE(SELF)
