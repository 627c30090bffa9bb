#define PLUS +
#define EMPTY
#define ID(x) x
+PLUS -EMPTY- ID(a)ID(b) ID(1).ID(2) /ID(/)
