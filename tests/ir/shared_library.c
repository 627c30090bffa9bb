// flags: -fPIC -fvisibility=hidden -ftls-model=initial-exec -fstack-protector-strong -fstack-clash-protection
extern int imported;
int hidden;
_Thread_local int per_thread;
__attribute__((tls_model("local-exec"))) static _Thread_local int own;

__attribute__((visibility("default"))) int exported(void) { return imported + hidden + per_thread + own; }
__attribute__((no_stack_protector)) void unprotected(void) {}
