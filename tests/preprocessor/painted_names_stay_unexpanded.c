#define ID(x) x
#define AGAIN(x) AGAIN
#define LATE(x) x NEXT
#define NEXT(x) LATE(x)
ID(AGAIN(1))(2)
ID(ID)(3)
LATE(1)(2)(3)
