static int internal;
extern int internal;
extern int external[];
int external[3];
_Thread_local int per_thread;
void f(void) { extern int internal; static int none; }
