// flags: -O1 -fPIC
extern int exported;
static int own;
extern _Thread_local int general;
extern _Thread_local int initial __attribute__((tls_model("initial-exec")));
int total(void) { return exported + own++ + general + initial; }
