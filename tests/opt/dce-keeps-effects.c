// flags: --passes=mem2reg,dce
int call(void);
void effects(volatile int *p, _Atomic int *q) { (void)*p; (void)*q; call(); __asm__ volatile(""); }
