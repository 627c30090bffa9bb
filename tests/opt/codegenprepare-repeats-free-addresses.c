// flags: --passes=mem2reg,instcombine,gvn,codegenprepare,dce
struct pair { long first, second; };
void repeated(struct pair *p) { if (p->second) p->second = 0; }
long *needed_anyway(struct pair *p) { if (p->second) p->second = 0; return &p->second; }
