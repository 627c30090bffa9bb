// flags: --passes=mem2reg,loop-rotate
int more(void);
void rotated(void) { do {} while (more()); }
void labelled(void) { while (({ __asm__ volatile("once:"); more(); })) {} }
